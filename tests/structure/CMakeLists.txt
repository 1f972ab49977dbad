add_test(NAME test_structure COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check" $<TARGET_FILE:upsweep>
                                     ${UPSWEEP_LAYERS}
         WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
