"""Plays a character's walk from Python, in Unreal's conventions, with nothing but ctypes."""

import argparse
import ctypes
import sys
from ctypes import byref, c_char_p, c_double, c_float, c_int32, c_uint32, c_void_p

# The constants and structs of <sinew/sinew.h> that this uses.
PRESET_UNREAL = 2
ITEM_BONE = 0
Matrix = c_float * 16


class Conventions(ctypes.Structure):
    _fields_ = [("handedness", c_int32), ("up", c_int32), ("forward", c_int32), ("winding", c_int32),
                ("units_per_metre", c_double)]


class InstanceOptions(ctypes.Structure):
    """A sized struct may stop after the last field that it needs, at a multiple of 8 bytes."""

    _fields_ = [("size", c_uint32), ("physics", c_int32), ("springs", c_int32), ("conventions", Conventions)]


class SinewError(Exception):
    """A call has failed."""


class Sinew:
    """The library, with one report for its calls. It owns the handles that it makes."""

    def __init__(self, path: str) -> None:
        self.library = ctypes.CDLL(path)
        self.library.sinew_report_message.restype = c_char_p
        self.library.sinew_release.restype = None
        self.report = c_void_p()
        self.library.sinew_report_create(byref(self.report))
        self.handles = [self.report]

    def call(self, name: str, *arguments: object) -> None:
        if self.library["sinew_" + name](*arguments, self.report) != 0:
            raise SinewError(self.library.sinew_report_message(self.report).decode(errors="replace"))

    def make(self, name: str, *arguments: object) -> c_void_p:
        handle = c_void_p()
        self.call(name, *arguments, byref(handle))
        self.handles.append(handle)
        return handle

    def close(self) -> None:
        while self.handles:
            self.library.sinew_release(self.handles.pop())


def walk(sinew: Sinew, path: str) -> None:
    conventions = Conventions()
    sinew.call("conventions_preset", PRESET_UNREAL, byref(conventions))
    options = InstanceOptions()
    sinew.library.sinew_instance_options_init(byref(options), ctypes.sizeof(options))
    options.conventions = conventions

    model = sinew.make("model_load", path.encode(), None)
    character = sinew.make("instance_create", model, byref(options))
    sinew.call("instance_play", character, b"walk", None)

    foot = c_uint32()
    sinew.call("model_find_role", model, ITEM_BONE, b"left_foot", byref(foot))
    matrix = Matrix()
    for frame in range(1, 11):
        sinew.call("instance_update", character, c_double(0.1))
        sinew.call("instance_get_world_matrix", character, ITEM_BONE, foot, None, byref(matrix))
        print(f"{frame / 10:.1f} s  left foot at {matrix[12]:.1f} {matrix[13]:.1f} {matrix[14]:.1f} cm")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help='a humanoid with a clip named "walk", such as sample.glb')
    parser.add_argument("--library", default="libsinew_c.so", help="its path, if the system doesn't find it")
    arguments = parser.parse_args()
    sinew = Sinew(arguments.library)
    try:
        walk(sinew, arguments.model)
    except SinewError as error:
        sys.exit(f"error: {error}")
    finally:
        sinew.close()


if __name__ == "__main__":
    main()
