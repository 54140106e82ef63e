# The same project for Meson.
project('game', 'c', default_options: ['warning_level=3', 'werror=true'])

if get_option('cmake_module')
    cmake = import('cmake')
    options = cmake.subproject_options()
    options.add_cmake_defines({'GABION_FEATURES': 'boxes'})
    gabion = cmake.subproject('gabion', options: options).dependency('gabion')
else
    gabion = dependency('gabion', version: '>=1.0')
endif

executable('game', 'main.c', dependencies: gabion)
shared_library('plugin', 'main.c', dependencies: gabion)
