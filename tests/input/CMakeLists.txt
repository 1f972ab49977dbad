upsweep_tests(LINKS upsweep_input)
