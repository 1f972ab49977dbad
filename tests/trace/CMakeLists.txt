# A trace that is read must be safe to analyse and to draw, so these reach up to the painter.
upsweep_tests(LINKS upsweep_catalog upsweep_paint)
