upsweep_tests(LINKS upsweep_editor)
