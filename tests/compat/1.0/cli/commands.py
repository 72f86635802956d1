"""Every command and flag of the sinew program. It runs in files/, and writes to the folder that COMPAT_OUTPUT names.

usage: commands.py SINEW Commands|Viewer    Viewer needs xdotool, and a display of its own.
"""
import json
import os
import re
import struct
import subprocess
import sys
import time
import unittest
import zlib

SINEW = sys.argv.pop(1)
OUTPUT = os.environ["COMPAT_OUTPUT"]

OPENING = "--model --geometry --texture --rig --repair --limit --outside-sources "
FITTING = OPENING + "--motion --retarget --source --correct-feet --physics "
PLAYING = FITTING + "--clip --clip-index "
DRAWING = PLAYING + "--time -o --size --columns --view --focus --camera --background --skeleton --normals --json "
SAVING = FITTING + "--tolerance --endless --textures-outside --deflate --json "
FLAGS = {
    "info": OPENING + "--json --strict",
    "pose": PLAYING + "--time --mesh --json",
    "render": DRAWING,
    "convert": SAVING,
    "assemble": DRAWING + SAVING + "--outfit --hide --keep --mount --offset --rebind --by-role --body-rules --weld",
    "view": PLAYING + "--camera --font",
}

# Between them, these have every flag of OPENING and FITTING but the two allowances.
OF_A_PACK = "pack.zip --model doll --motion slide.vmd"
OF_A_GEOMETRY = "pig.geo.json --geometry geometry.piglet --texture skin.png --repair"
RETARGETED = "cloak.glb --motion figure.gltf --retarget --source figure.gltf --correct-feet"
RIGGED = "figure.gltf --rig figure.rig.json --physics"

RED, YELLOW, CYAN, WHITE = (255, 0, 0, 255), (255, 255, 0, 255), (0, 255, 255, 255), (255, 255, 255, 255)


def words(line):
    """In a command line, OUT/ stands for the output folder."""
    return [SINEW] + [word.replace("OUT/", OUTPUT + "/") for word in line.split()]


def read(name):
    with open(os.path.join(OUTPUT, name), "rb") as file:
        return file.read()


def predict(kind, left, up, corner):
    paeth = min((left, up, corner), key=lambda value: abs(left + up - corner - value))
    return (0, left, up, (left + up) // 2, paeth)[kind]


def read_picture(name):
    """The rows of an 8-bit RGBA PNG, as lists of colours."""
    data, packed, at = read(name), b"", 8
    width, height, depth, colours = struct.unpack_from(">IIBB", data, 16)
    assert (depth, colours) == (8, 6)
    while at < len(data):
        size, tag = struct.unpack_from(">I4s", data, at)
        packed += data[at + 8:at + 8 + size] if tag == b"IDAT" else b""
        at += size + 12
    raw, stride = zlib.decompress(packed), 4 * width + 1
    rows, above = [], [0] * (stride + 3)
    for start in range(0, height * stride, stride):
        row = [0] * 4
        for x, byte in enumerate(raw[start + 1:start + stride]):
            row.append((byte + predict(raw[start], row[x], above[x + 4], above[x])) % 256)
        rows.append([tuple(row[x:x + 4]) for x in range(4, len(row), 4)])
        above = row
    return rows


def count(picture, colour):
    return sum(max(abs(a - b) for a, b in zip(pixel, colour)) < 10 for row in picture for pixel in row)


class Case(unittest.TestCase):
    def setUp(self):
        for name in os.listdir(OUTPUT):
            os.remove(os.path.join(OUTPUT, name))

    def sinew(self, line, status=0):
        result = subprocess.run(words(line), capture_output=True, encoding="utf-8", timeout=100)
        self.assertEqual(result.returncode, status, f"sinew {line}\n{result.stderr}")
        return result.stdout


class Commands(Case):
    def json(self, line, status=0):
        return json.loads(self.sinew(line + " --json", status))

    def counts(self, model):
        return self.json("info " + model)["counts"]

    def place(self, bone, line):
        bones = self.json("pose " + line)["frames"][0]["bones"]
        return next(each["position"] for each in bones if each["name"] == bone)

    def picture(self, line):
        self.sinew(line + " --size 64 -o OUT/picture.png")
        return read_picture("picture.png")

    def assertNear(self, values, wanted, tolerance=0.001):
        self.assertEqual(len(values), len(wanted))
        self.assertLess(max(abs(a - b) for a, b in zip(values, wanted)), tolerance, values)

    def test_help_and_version(self):
        self.assertRegex(self.sinew("--version"), r"^sinew \d+\.\d+\.\d+")
        self.assertLessEqual(set(FLAGS), set(self.sinew("--help").split()))
        self.assertEqual(self.sinew("-h"), self.sinew("--help"))
        for command, flags in FLAGS.items():
            self.assertLessEqual(set(flags.split()), set(re.findall(r"--?[a-z-]+", self.sinew(command + " --help"))))

    def test_exit_status(self):
        for line in ("", "no-such-command", "info", "info doll.pmx --no-such-flag"):
            self.sinew(line, 2)
        error = self.json("info absent.pmx", 1)["error"]
        self.assertEqual(error["code"], "file_not_found")
        self.assertIn("absent.pmx", error["message"])
        self.assertIn("人形", self.sinew("info --model=doll -- pack.zip"))

    def test_allowances(self):
        for name in ("file_bytes", "unpacked_bytes", "vertices", "bones", "image_side", "depth", "expansion",
                     "rig_work", "bake_work"):
            self.sinew(f"info figure.gltf --limit max_{name}=1000000")
        self.assertEqual(self.json("info figure.gltf --limit max_bones=2", 1)["error"]["code"], "limit_exceeded")
        with open(os.path.join(OUTPUT, "far.json"), "w") as file:
            json.dump({"kind": "outfit", "version": 1, "body": {"source": os.path.abspath("doll.pmx")}}, file)
        self.assertEqual(self.json("info OUT/far.json", 1)["error"]["code"], "path_refused")
        self.sinew("info OUT/far.json --outside-sources")

    def test_info(self):
        info = self.json("info every_field.sinew")
        texts = {"name": "name", "second_name": "second", "format": "format", "comment": "comment",
                 "second_comment": "remark", "credits": "credits", "terms": "terms"}
        self.assertLessEqual(texts.items(), {key: info[key] for key in texts}.items())
        counts = {"vertices": 3, "triangles": 1, "bones": 5, "morphs": 2, "materials": 1, "textures": 3, "clips": 1,
                  "ik_chains": 1, "rigid_bodies": 2, "joints": 1, "springs": 1, "closures": 1, "anchors": 1,
                  "hit_shapes": 1}
        self.assertEqual({key: info["counts"][key] for key in counts}, counts)
        self.assertEqual(info["roles"]["bones"]["left_upper_leg"], "thigh")
        self.assertEqual(info["roles"]["morphs"]["tongue_out"], ["smile"])
        self.assertEqual((info["clips"][0]["name"], info["clips"][0]["duration"]), ("walk", 2.5))
        self.assertEqual(info["missing_textures"], [])

        self.assertEqual(self.json("info pack.zip --model doll")["terms"], "Use it freely.\n")
        self.assertEqual(self.counts("figure.gltf --rig figure.rig.json --rig gaze.rig.json")["ik_chains"], 6)
        self.assertEqual(self.counts(OF_A_GEOMETRY + " --strict")["textures"], 1)
        self.assertEqual(self.counts("figure.outfit.json")["triangles"], 49)
        self.sinew("info pig.geo.json --strict", 1)

    def test_pose(self):
        frames = self.json("pose figure.gltf --clip wave --time 2,0 --mesh")["frames"]
        self.assertEqual([frame["time"] for frame in frames], [2, 0])
        hand = frames[0]["bones"][7]
        self.assertEqual(hand["name"], "hand.L")
        self.assertNear(hand["position"] + [abs(part) for part in hand["rotation"]], [0.2, 2, 0, 0, 0, 0.7071, 0.7071])
        mesh = frames[0]["mesh"]
        chin = mesh["indices"][12]
        self.assertNear(mesh["positions"][3 * chin:3 * chin + 3], [-0.1, 1.6, 0.225])
        self.assertNear(mesh["normals"][3 * chin:3 * chin + 3] + mesh["uvs"][2 * chin:2 * chin + 2], [0, 0, 1, 0, 1])

        self.assertIn("hand.L", self.sinew("pose figure.gltf --time 0"))
        self.assertNear(self.place("root", "figure.gltf --clip-index 2 --time 0.5"), [0, 0, 1.5])
        self.assertNear(self.place("センター", OF_A_PACK + " --time 0.5"), [0.4, 0, 0])
        self.assertNear(self.place("センター", "doll.pmd --motion lift.vpd --time 0"), [0, 0.4, 0])
        self.assertNear(self.place("body", OF_A_GEOMETRY + " --time 0"), [0, 0.25, 0])
        self.assertNear(self.place("mixamorig:LeftHand", RETARGETED + " --clip wave --time 2")[:1], [0.2], 0.01)
        self.assertLess(self.place("tail_tip", RIGGED + " --time 1")[1], 0.9)

    def test_render(self):
        shown = self.json("render figure.gltf --clip walk --time 0,0.5,1 --columns 2 --size 20x30 -o OUT/sheet.png")
        self.assertEqual((shown["output"], shown["width"], shown["height"]), (OUTPUT + "/sheet.png", 40, 60))
        self.assertEqual(len(read_picture("sheet.png")), 60)

        front = self.picture("render figure.gltf --view front --background white")
        self.assertEqual((front[0][0], front[48][32]), (WHITE, YELLOW))
        face = self.picture("render figure.gltf --view 0,0 --focus head --background 00FFFF")
        self.assertEqual((face[0][0], face[32][32]), (CYAN, RED))
        normals = self.picture("render figure.gltf --view front --normals --background transparent")
        self.assertNear(normals[48][32] + normals[0][0][3:], [128, 128, 255, 255, 0], 3)
        self.assertNotEqual(self.picture("render figure.gltf --view front --background white --skeleton"), front)
        # This camera is 4 m away, and sees 2.1 m from top to bottom about a point 0.8 m up.
        filmed = self.picture("render figure.gltf --camera camera.vmd --background black")
        self.assertEqual((filmed[4][32], filmed[63][32]), (RED, (0, 0, 0, 255)))

        for line in (OF_A_PACK + " --view back", OF_A_GEOMETRY + " --view left", OF_A_GEOMETRY + " --view right",
                     RIGGED, RETARGETED + " --clip-index 3 --view 30", "hat.bbmodel --view top",
                     "hat.bbmodel --view bottom"):
            self.assertLess(count(self.picture(f"render {line} --background 102030FF"), (16, 32, 48, 255)), 64 * 64)

    def test_convert_to_sinew(self):
        self.assertEqual(self.json("convert doll.pmx OUT/whole.sinew")["output"], OUTPUT + "/whole.sinew")
        self.assertIn(b"\x89PNG", read("whole.sinew"))
        self.sinew("convert doll.pmx OUT/bare.sinew --textures-outside")
        info = self.json("info OUT/bare.sinew")
        self.assertEqual(info["missing_textures"], ["skin.png"])
        self.assertEqual(info["warnings"][0]["code"], "missing_texture")
        self.assertIn("skin.png", info["warnings"][0]["message"])
        self.sinew("convert doll.pmx OUT/small.sinew --deflate")
        self.assertLess(len(read("small.sinew")), len(read("whole.sinew")))
        self.sinew(f"convert {OF_A_PACK} --motion lift.vpd OUT/moving.sinew")
        self.assertEqual([clip["name"] for clip in self.json("info OUT/moving.sinew")["clips"]], ["slide", "lift"])

    def test_convert_to_gltf(self):
        self.sinew("convert hat.bbmodel OUT/hat.gltf --endless 2 --tolerance 0.0001")
        self.assertEqual(json.loads(read("hat.gltf"))["asset"]["version"], "2.0")
        self.assertNear(self.place("crown", "OUT/hat.gltf --clip float --time 1.3"), [0, 1.69, 0], 0.00011)
        self.assertNear(self.place("crown", "OUT/hat.gltf --clip float --time 9"), [0, 4, 0])
        self.sinew(f"convert {OF_A_GEOMETRY} OUT/piglet.glb")
        self.assertEqual(read("piglet.glb")[:4], b"glTF")
        self.assertIn(b'"TANGENT"', read("piglet.glb"))
        self.sinew(f"convert {RETARGETED} OUT/fitted.glb")
        self.assertNear(self.place("mixamorig:LeftHand", "OUT/fitted.glb --clip wave --time 2")[:1], [0.2], 0.01)
        self.sinew(f"convert {RIGGED} OUT/swinging.glb --tolerance 0.01")
        self.assertLess(self.place("tail_tip", "OUT/swinging.glb --clip idle --time 1")[1], 0.9)

    def assemble(self, line):
        """The counts of the result, which stays in OUT/dressed.sinew."""
        self.assertEqual(self.json(f"assemble {line} -o OUT/dressed.sinew")["output"], OUTPUT + "/dressed.sinew")
        return self.counts("OUT/dressed.sinew")

    def test_assemble(self):
        self.assertEqual(self.assemble("figure.gltf coat.glb --hide torso --hide coat/belt --weld")["triangles"], 6)
        self.assertEqual(self.assemble("figure.gltf coat.glb --keep face --keep coat/belt --deflate")["triangles"], 4)
        self.assertEqual(self.assemble("--outfit figure.outfit.json")["triangles"], 49)
        for mount, place in (("hand.L", [0.8, 1.6, 0]), ("role:head", [0, 1.8, 0]), ("anchor:grip", [-0.9, 1.6, 0])):
            self.assemble(f"figure.sinew hat.bbmodel --mount hat={mount} --offset hat=0,0.2,0")
            self.assertNear(self.place("crown", "OUT/dressed.sinew --time 0"), place)

        refused = self.json("assemble figure.gltf cloak.glb --by-role -o OUT/refused.sinew", 1)
        self.assertEqual(refused["error"]["code"], "incompatible_bind")
        for how in ("to_frames", "to_joints", "in_place"):
            self.assertEqual(self.assemble("figure.gltf cloak.glb --by-role --rebind " + how)["triangles"], 8)
        refused = self.json("assemble figure.gltf scarf.glb -o OUT/refused.sinew", 1)
        self.assertEqual(refused["error"]["code"], "conflicting_rules")
        self.assertEqual(self.assemble("figure.gltf scarf.glb --body-rules")["triangles"], 10)

    def test_assemble_with_the_flags_of_others(self):
        self.assertEqual(self.assemble(OF_A_PACK + " --textures-outside")["clips"], 1)
        self.assertEqual(self.assemble(OF_A_GEOMETRY)["textures"], 1)
        self.assertEqual(self.assemble(RETARGETED)["clips"], 4)
        self.sinew(f"assemble {RIGGED} coat.glb --tolerance 0.01 --endless 1 -o OUT/dressed.glb")
        self.assertEqual(self.counts("OUT/dressed.glb")["triangles"], 10)

        dressed = "assemble figure.gltf coat.glb "
        self.assertGreater(count(self.picture(dressed + "--clip walk --view front --focus spine"), CYAN), 100)
        sheet = self.picture(dressed + "--clip-index 0 --time 0,1 --columns 1 --camera camera.vmd --skeleton --normals"
                                       " --background white")
        self.assertEqual((len(sheet), sheet[0][0]), (128, WHITE))


class Viewer(Case):
    def opens_and_quits(self, line):
        with subprocess.Popen(words("view " + line)) as viewer:
            deadline, has_asked = time.monotonic() + 100, False
            while viewer.poll() is None and time.monotonic() < deadline:
                # With no window manager, keys go to the window under the mouse.
                keys = "search --onlyvisible --name Sinew mousemove --window %1 600 300 key ctrl+q"
                has_asked |= subprocess.run(["xdotool"] + keys.split(), capture_output=True).returncode == 0
                time.sleep(0.2)
            viewer.kill()
        self.assertEqual((viewer.returncode, has_asked), (0, True), line)

    def test_window(self):
        self.opens_and_quits(OF_A_PACK + " --clip slide --camera camera.vmd")
        self.opens_and_quits(OF_A_GEOMETRY)
        self.opens_and_quits(RIGGED + " --motion figure.gltf --clip-index 3 --retarget --source figure.gltf"
                                      " --correct-feet")

    def test_bad_input(self):
        self.sinew("view absent.pmx", 1)
        self.sinew("view figure.gltf --font skin.png", 1)


if __name__ == "__main__":
    unittest.main()
