# What is installed, and the .deb and .tar.gz that CPack makes of it. Lessons, themes, fonts and
# kernel sources are inside the program, so it needs none of the other files.
include(GNUInstallDirs)

# The manual, completion and icon come from the program's own tables, so they cannot drift from it.
set(packaging "${CMAKE_CURRENT_LIST_DIR}/packaging")
set(generated "${PROJECT_BINARY_DIR}/packaging")
add_executable(upsweep_describe "${packaging}/main.c" "${packaging}/manual.c"
               "${packaging}/completion.c")
target_link_libraries(upsweep_describe PRIVATE upsweep_cli)
set_target_properties(upsweep_describe PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${generated}")
set(described "${generated}/upsweep.1" "${generated}/upsweep.bash" "${generated}/upsweep.svg")
add_custom_command(
  OUTPUT ${described}
  COMMAND upsweep_describe "${packaging}" "${generated}"
  DEPENDS upsweep_describe "${packaging}/upsweep.1.in" "${packaging}/upsweep.bash.in"
  COMMENT "Writing the man page, bash completion and icon"
  VERBATIM)
add_custom_target(upsweep_described ALL DEPENDS ${described})

# For the libraries in the packages. The older kind of path also serves what those libraries need.
set_target_properties(upsweep PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/upsweep"
                      BUILD_WITH_INSTALL_RPATH ON)
target_link_options(upsweep PRIVATE LINKER:--disable-new-dtags)
install(TARGETS upsweep)
install(FILES "${generated}/upsweep.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES "${generated}/upsweep.bash" RENAME upsweep
        DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(FILES "${generated}/upsweep.svg"
        DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
install(FILES "${packaging}/upsweep.desktop" DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
install(FILES LICENSE RENAME copyright TYPE DOC)
install(FILES "${PROJECT_BINARY_DIR}/fonts/Inter-licence"
        "${PROJECT_BINARY_DIR}/fonts/JetBrainsMono-licence"
        DESTINATION "${CMAKE_INSTALL_DOCDIR}/fonts")
install(FILES README.md TYPE DOC OPTIONAL)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY assets/lecture assets/samples DESTINATION "${CMAKE_INSTALL_DOCDIR}/assets")

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
string(TOLOWER "upsweep-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
       CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_PACKAGE_CONTACT "The upsweep project" CACHE STRING "The .deb's Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "learn GPU parallel patterns by stepping through CUDA kernels")
set(CPACK_PACKAGE_DESCRIPTION "\
upsweep runs reductions, scans and other CUDA kernels pass by pass, on an
NVIDIA GPU or on the CPU, and draws what happened. It has lessons, runs
and checks your own CUDA programs, and exports figures as slides and video.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/BundleLibraries.cmake")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# cuda-toolkit is NVIDIA's package of nvcc, and nvidia-cuda-toolkit is Debian's.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang | cuda-toolkit | nvidia-cuda-toolkit")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "bubblewrap, ffmpeg, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "fonts-noto-core, fonts-noto-cjk")
include(CPack)
