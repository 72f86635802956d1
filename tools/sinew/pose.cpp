#include "tools/sinew/json_writer.hpp"
#include "tools/sinew/selection.hpp"

#include <array>
#include <cstdio>

namespace sinew::cli {
namespace {

using detail::concat;

constexpr Option mesh_option{"--mesh", "", "Print the skinned mesh too."};
constexpr std::array options{model_option,  geometry_option,     texture_option,    rig_option,  repair_option,
                             motion_option, clip_option,         clip_index_option, time_option, retarget_option,
                             source_option, correct_feet_option, physics_option,    mesh_option, json_option};

struct BonePlace {
    std::string_view name;
    std::array<float, 3> position;
    std::array<float, 4> rotation;
};

struct Frame {
    double time = 0.0;
    std::vector<BonePlace> bones{};
    std::vector<float> positions{};
    std::vector<float> normals{};
    std::vector<float> uvs{};
};

Frame capture(const Instance& instance, double time, bool with_mesh) {
    Frame frame{.time = time};
    for (const Bone& bone : instance.model().skeleton().bones()) {
        const auto [position, rotation, scale] = to_transform(instance.model_matrices()[frame.bones.size()]);
        frame.bones.push_back(
            {bone.name, {position.x, position.y, position.z}, {rotation.x, rotation.y, rotation.z, rotation.w}});
    }
    if (with_mesh) {
        const std::size_t count = instance.model().mesh().vertices.size();
        frame.positions.resize(3 * count);
        frame.normals.resize(3 * count);
        frame.uvs.resize(2 * count);
        instance.skin(
            {.positions = {frame.positions.data()}, .normals = {frame.normals.data()}, .uvs = {frame.uvs.data()}});
    }
    return frame;
}

void write_frame(JsonWriter& json, const Frame& frame, const Mesh* mesh) {
    json.key("time").value(frame.time);
    json.key("bones").array(frame.bones, [&](const BonePlace& bone) {
        json.object([&] {
            json.key("name").value(bone.name);
            json.key("position").array(bone.position);
            json.key("rotation").array(bone.rotation);
        });
    });
    if (mesh != nullptr) {
        json.key("mesh").object([&] {
            json.key("positions").array(frame.positions);
            json.key("normals").array(frame.normals);
            json.key("uvs").array(frame.uvs);
            json.key("indices").array(mesh->indices);
        });
    }
}

void print_json(const std::vector<Frame>& frames, const Mesh* mesh) {
    JsonWriter json;
    json.object([&] {
        json.key("frames").array(frames,
                                 [&](const Frame& frame) { json.object([&] { write_frame(json, frame, mesh); }); });
    });
}

constexpr int column_width = 9;

/// The numbers as columns, and a gap.
std::string columns(std::span<const float> numbers) {
    std::string text;
    for (const float number : numbers) {
        std::array<char, 64> digits{};
        // What rounds to zero is printed without a sign.
        const double shown = std::abs(number) < 5e-5F ? 0.0 : static_cast<double>(number);
        std::snprintf(digits.data(), digits.size(), " %*.4f", column_width - 1, shown);
        text += digits.data();
    }
    return text + "  ";
}

std::string heading(std::string_view title, std::size_t column_count) {
    return padded(concat("   ", title), column_count * column_width + 2);
}

void print_mesh(const Frame& frame, const Mesh& mesh) {
    print(concat('\n', heading("position", 3), heading("normal", 3), heading("uv", 2), "vertex\n"));
    for (std::size_t vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
        print(concat(columns({&frame.positions[3 * vertex], 3}), columns({&frame.normals[3 * vertex], 3}),
                     columns({&frame.uvs[2 * vertex], 2}), vertex, '\n'));
    }
    print("\n   triangles\n");
    for (std::size_t corner = 0; corner < mesh.indices.size(); corner += 3) {
        print(concat("   ", mesh.indices[corner], ' ', mesh.indices[corner + 1], ' ', mesh.indices[corner + 2], '\n'));
    }
}

void print_text(const std::vector<Frame>& frames, const Mesh* mesh) {
    for (const Frame& frame : frames) {
        print(concat(&frame == &frames.front() ? "" : "\n", "time ", frame.time, " s\n"));
        print(concat(heading("position (x y z)", 3), heading("rotation (x y z w)", 4), "bone\n"));
        for (const BonePlace& bone : frame.bones) {
            print(concat(columns(bone.position), columns(bone.rotation), printable(bone.name), '\n'));
        }
        if (mesh != nullptr) {
            print_mesh(frame, *mesh);
        }
    }
}

void run(const Arguments& arguments) {
    const Selection selection{arguments};
    const Schedule schedule{arguments};
    Instance instance = selection.load();
    const Mesh* mesh = arguments.has(mesh_option) ? &instance.model().mesh() : nullptr;
    std::vector<Frame> frames(schedule.times().size());
    schedule.play(instance, [&](std::size_t index) {
        frames[index] = capture(instance, schedule.times()[index], mesh != nullptr);
    });
    if (arguments.has(json_option)) {
        print_json(frames, mesh);
    } else {
        print_text(frames, mesh);
    }
}

}  // namespace

const Command pose_command{
    .name = "pose",
    .summary = "Print a model's bones, in model space, at given times of a clip or at rest.",
    .usage =
        "MODEL [--motion FILE] [--clip NAME | --clip-index N] --time T[,T...] [--physics] [--mesh] [--json] [OPTIONS]",
    .options = options,
    .examples =
        "  sinew pose hero.bbmodel --time 0\n"
        "  sinew pose hero.glb --clip walk --time 0,0.25,0.5\n"
        "  sinew pose hero.pmx --motion dance.vmd --time 2 --physics --mesh --json\n"
        "  sinew pose hero.glb --motion dance.vmd --retarget --time 2\n",
    .run = run,
};

}  // namespace sinew::cli
