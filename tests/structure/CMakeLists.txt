add_test(NAME test_structure COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check" $<TARGET_FILE:upsweep>
                                     "${PROJECT_BINARY_DIR}" ${UPSWEEP_LAYERS}
         WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
add_test(NAME test_structure_planted COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/planted"
                                             $<TARGET_FILE:upsweep> "${CMAKE_C_COMPILER}")
