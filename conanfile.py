"""Gabion as a Conan 2 package, which its own CMake files build. See docs/embedding.md."""

import re
from pathlib import Path
from typing import Any, ClassVar

from conan import ConanFile
from conan.errors import ConanInvalidConfiguration
from conan.tools.cmake import CMake, CMakeToolchain, cmake_layout
from conan.tools.files import collect_libs, copy, rm, rmdir

required_conan_version = ">=2.4"

MODULES = ("voxel", "boxes", "shapes", "collide", "nav", "tess", "fence", "motion")
FEATURES = (*MODULES, "micromath")
# Cargo reads every crate of the workspace, also those that it does not build.
CRATES = ("core", "ffi", "formats", "cli", "c_tests", "benches")


class Gabion(ConanFile):
    name = "gabion"
    description = "Voxels, collision shapes, collisions, 3D paths, tessellation, fences and motion, without allocation"
    license = "MIT"
    package_type = "library"
    languages = "C"
    settings = "os", "arch", "compiler", "build_type"
    # Conan puts an object of its own in the place of this.
    options: ClassVar[Any] = {**{name: [True, False] for name in ("shared", *FEATURES)}, "rust_target": [None, "ANY"]}
    default_options: ClassVar = {name: name in MODULES for name in ("shared", *FEATURES)}
    exports_sources = (
        "CMakeLists.txt",
        "Cargo.*",
        "LICENSE",
        *(f"{folder}/*" for folder in ("cmake", "include", *CRATES)),
    )
    no_copy_source = True

    def set_version(self) -> None:
        manifest = Path(self.recipe_folder, "Cargo.toml").read_text(encoding="utf-8")
        self.version = re.findall(r'^version = "(.+)"', manifest, re.MULTILINE)[0]

    def validate(self) -> None:
        if not any(self.options.get_safe(name) for name in MODULES):
            raise ConanInvalidConfiguration(f"Every module is off. Turn on one of {', '.join(MODULES)}.")

    def layout(self) -> None:
        cmake_layout(self)

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        toolchain.cache_variables["GABION_FEATURES"] = ";".join(filter(self.options.get_safe, FEATURES))
        toolchain.cache_variables["GABION_SHARED"] = bool(self.options.shared)
        if self.options.rust_target:
            toolchain.cache_variables["GABION_RUST_TARGET"] = str(self.options.rust_target)
        toolchain.generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def package(self) -> None:
        CMake(self).install()
        package = Path(self.package_folder)
        copy(self, "LICENSE", self.source_folder, package / "licenses")
        copy(self, "cmake/bake.cmake", self.source_folder, package)
        # Conan writes its own files for CMake and pkg-config, and a package holds one kind of library.
        for folder in ("lib/cmake", "lib/pkgconfig", "share"):
            rmdir(self, package / folder)
        if self.options.shared:
            for static in ("libgabion.a", "gabion.lib"):
                rm(self, static, package / "lib")

    def package_info(self) -> None:
        self.cpp_info.libs = collect_libs(self)
        self.cpp_info.set_property("cmake_build_modules", ["cmake/bake.cmake"])
        if self.options.shared:
            self.cpp_info.set_property("cmake_target_aliases", ["gabion::shared"])
