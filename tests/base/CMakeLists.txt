upsweep_tests()
