# The install step and the archive. What they write holds no absolute path, so it works wherever it is unpacked.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/gabion)
install(TARGETS ${libraries} EXPORT gabion)
install(EXPORT gabion NAMESPACE gabion:: FILE gabionTargets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(gabionConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/gabionConfig.cmake cmake/bake.cmake "${PROJECT_BINARY_DIR}/gabionConfigVersion.cmake"
    DESTINATION ${package_dir})
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

file(RELATIVE_PATH headers_from_pkgconfig "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/gabion.pc.in gabion.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/gabion.pc" DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    if(WIN32)
        set(CPACK_GENERATOR ZIP)
    endif()
    set(CPACK_PACKAGE_FILE_NAME gabion-${PROJECT_VERSION}-${GABION_RESOLVED_TARGET})
    include(CPack)
endif()
