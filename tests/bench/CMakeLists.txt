upsweep_tests(LINKS upsweep_bench)
