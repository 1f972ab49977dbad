upsweep_tests(LINKS upsweep_cost)
