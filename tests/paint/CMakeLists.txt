upsweep_tests(LINKS upsweep_paint)
