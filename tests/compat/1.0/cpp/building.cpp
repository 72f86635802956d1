// Models, clips, formulas and state machines made in code, with sinew::core alone.

#include "check.hpp"

#include <sinew/core/capsule.hpp>
#include <sinew/core/clip_library.hpp>
#include <sinew/core/conventions.hpp>
#include <sinew/core/gpu_influences.hpp>
#include <sinew/core/model.hpp>
#include <sinew/core/or_exit.hpp>
#include <sinew/core/repair.hpp>
#include <sinew/core/state_machine.hpp>

#include <algorithm>

namespace compat {
namespace {

ClipPtr empty_clip(const char* name) { return must(ClipBuilder{.name = name, .duration = 1.0F}.build()); }

/// One triangle, whose corner at x = 1 is shared by two bones.
ModelBuilder triangle() {
    ModelBuilder parts;
    const BoneIndex root = parts.add_bone({.name = "root"});
    const BoneIndex tip = parts.add_bone({.name = "tip", .parent = root, .rest = {y_axis}});
    Vertices& vertices = parts.mesh.vertices;
    vertices.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    vertices.uvs = {{0, 0}, {1, 0}, {0, 1}};
    vertices.influences.push_back({{PaletteIndex{0}, 1}});
    vertices.influences.push_back({{PaletteIndex{0}, 1}, {PaletteIndex{1}, 3}});
    vertices.influences.push_back({{PaletteIndex{1}, 1}});
    parts.mesh.indices = {0, 1, 2};
    parts.mesh.sections = {{"front", MaterialIndex{0}, 0, 3}};
    parts.materials = {{.name = "paint"}};
    parts.morphs = {{.name = "swell"}};
    parts.rig.ik_chains = {{.name = "reach", .effector = tip, .links = {{root}}}};
    parts.rig.anchors = {{.name = "grip", .bone = tip}};
    parts.rig.hit_shapes = {{.name = "ball", .bone = tip}};
    parts.clips = {empty_clip("rest")};
    parts.numbers = {"heat"};
    parts.metadata.name = "triangle";
    return parts;
}

void results() {
    Result<std::string> good{std::string{"value"}};
    good.warnings().push_back({.code = Code::cycle});
    (*good)[0] = 'V';
    good->push_back('s');
    const Result<std::string>& seen = good;
    CHECK(seen && *seen == "Values" && seen->size() == 6 && seen.warnings().size() == 1);
    CHECK(*std::move(good) == "Values");

    const Status bad = Diagnostic{Code::truncated, "file", "place", "cause"};
    CHECK(!bad && bad.error().code == Code::truncated && bad.error().message() == "file: place: cause");
    CHECK(or_exit(Result<int>{7}) == 7);
}

void transforms() {
    const glm::quat turn = euler_to_rotation({pi / 2, 0, pi / 2});
    CHECK(near(turn * x_axis, y_axis) && near(turn * y_axis, z_axis));
    CHECK(near(rotation_to_euler(turn), {pi / 2, 0, pi / 2}));

    const glm::mat4 matrix = to_matrix(Transform{{1, 2, 3}, turn, {2, 3, 4}});
    CHECK(near(matrix * glm::vec4{1, 0, 0, 1}, {1, 4, 3}));
    const Transform split = to_transform(matrix);
    CHECK(near(split.translation, {1, 2, 3}) && same_turn(split.rotation, turn) && near(split.scale, {2, 3, 4}));
}

void host_spaces() {
    CHECK(!HostSpace{}.converts() && HostSpace::three_js().conventions() == Conventions{});
    CHECK(HostSpace::godot().conventions() == Conventions{.winding = Winding::clockwise});
    CHECK(near(HostSpace::unity().place_to_host({1, 2, 3}), {-1, 2, 3}));
    CHECK(!HostSpace::create({.up = Axis::minus_z}));

    // A character's left is Unreal's -Y.
    const HostSpace space = must(HostSpace::create(HostSpace::unreal().conventions()));
    CHECK(space.converts() && near(space.matrix() * glm::vec4{1, 2, 3, 1}, {300, -100, 200}, 1e-3));
    CHECK(near(space.place_from_host({300, -100, 200}), {1, 2, 3}));
    CHECK(near(space.direction_to_host(y_axis), z_axis) && near(space.direction_from_host(x_axis), z_axis));

    const glm::quat to_the_left = glm::angleAxis(pi / 2, y_axis);
    CHECK(near(space.rotation_to_host(to_the_left) * x_axis, -y_axis));
    CHECK(same_turn(space.rotation_from_host(glm::angleAxis(-pi / 2, z_axis)), to_the_left));
    const glm::mat4 frame = space.frame_to_host(to_matrix(Transform{y_axis}));
    CHECK(near(place(frame), {0, 0, 100}) && near(frame[0], x_axis) &&
          near(place(space.frame_from_host(frame)), y_axis));

    std::vector<glm::mat4> palette{glm::mat4{1}};
    space.fold_into(palette);
    CHECK(near(palette[0] * glm::vec4{0, 1, 0, 1}, {0, 0, 100}));
    const std::vector<VertexIndex> turned = HostSpace::godot().indices(triangle().mesh);
    CHECK(turned.size() == 3 && (turned[1] + 1) % 3 == turned[0]);
}

void skeletons() {
    const BoneIndex head{0};
    const BoneIndex root{1};
    const Skeleton skeleton =
        must(Skeleton::create({{.name = "head", .parent = root, .rest = {y_axis}, .role = BoneRole::head},
                               {.name = "root", .rest = {x_axis}}}));
    CHECK(skeleton.size() == 2 && skeleton.bones()[0].name == "head" && skeleton[root].name == "root");
    CHECK(near(place(skeleton.rest_matrices()[head]), {1, 1, 0}) && skeleton.depth_order()[0] == root);
    CHECK(skeleton.is_ancestor(root, head) && !skeleton.is_ancestor(head, head) && skeleton.carries(head, head));
    CHECK(skeleton.find("root") == root && skeleton.find(BoneRole::head) == head && !skeleton.find("tail").valid());
    CHECK(fails(Skeleton::create({{.parent = root}, {.parent = head}}), Code::cycle));
    CHECK(fails(Skeleton::create(skeleton.bones(), {.max_bones = 1}), Code::limit_exceeded));
}

void influences() {
    InfluenceTable table;
    table.reserve(2, 3);
    const std::vector<Influence> two{{PaletteIndex{4}, 0.25F}, {PaletteIndex{5}, 0.75F}};
    table.push_back(two);
    table.push_back({{PaletteIndex{6}, 1}});
    CHECK(table.size() == 2 && table.influence_count() == 3 && table[1][0].entry == PaletteIndex{6});
    const InfluenceTable other{table.release()};
    CHECK(table.size() == 0 && other.packed().ends == std::vector<std::uint32_t>{2, 3});

    const Vertices chosen = triangle().mesh.vertices.select(std::vector<VertexIndex>{1, 1});
    CHECK(chosen.size() == 2 && chosen.positions[1] == x_axis && chosen.influences[1].size() == 2);
}

void models() {
    const ModelBuilder parts = triangle();
    const ModelPtr model = must(parts.build());
    CHECK(fails(parts.build({.max_vertices = 2}), Code::limit_exceeded));
    CHECK(model->skeleton().size() == 2 && near(place(model->palette()[1].inverse_bind), -y_axis));
    CHECK(near(model->mesh().vertices.normals[0], z_axis) && model->textures().empty());
    CHECK(model->find_bone("tip") == BoneIndex{1} && model->metadata().name == "triangle");
    CHECK(model->morphs()[model->find_morph("swell")].name == "swell");
    CHECK(model->materials()[model->find_material("paint")].name == "paint");
    CHECK(model->find_section("front") == SectionIndex{0} && model->find_ik_chain("reach") == IkChainIndex{0});
    CHECK(model->find_hit_shape("ball") == HitShapeIndex{0} && !model->find_closure("ball").valid());
    CHECK(model->rig().anchors[model->find_anchor("grip")].bone == BoneIndex{1});
    CHECK(model->numbers()[model->find_number("heat")] == "heat" && model->find_clip("rest") == model->clips()[0]);

    const std::vector<VertexIndex>& sources = model->mesh().vertices.source_indices;
    const FourInfluences shared = four_influences(*model).at(std::ranges::find(sources, 1U) - sources.begin());
    CHECK(shared.entries == std::array<std::uint32_t, 4>{1, 0, 0, 0});
    CHECK(near(shared.weights[0], 0.75) && near(shared.weights[1], 0.25) && shared.weights[2] == 0);

    ModelBuilder broken = model->edit();
    broken.mesh.indices[2] = 3;
    CHECK(fails(std::move(broken).build(), Code::invalid_index));

    CHECK(near(must(repair_mesh(*model))->mesh().vertices.tangents.at(0), x_axis));
    CHECK(must(repair_mesh(*model, {.make_tangents = false}))->mesh().vertices.tangents.empty());

    const ModelPtr capsule = must(make_capsule(0.25F, 2));
    CHECK(near(std::ranges::max(capsule->mesh().vertices.positions, {}, [](glm::vec3 at) { return at.y; }).y, 2));
    CHECK(capsule->find_bone("root").valid() && !make_capsule(1, 1));

    CHECK(MaterialValues::filled(2).uv_scale == glm::vec2{2} && MaterialOffset{}.values.base_color == glm::vec4{0});
    CHECK(RigidBody{.mode = BodyMode::drives_bone}.is_simulated() && !RigidBody{}.is_simulated());
}

void clips() {
    ClipBuilder parts{.name = "nod", .playback = Playback::loop, .additive = true};
    parts.channels.push_back({{"swell"}, Property::morph, Curve{.times = {0, 2}, .values = {0, 1}}});
    parts.events = {{1.5F, "late"}, {0.5F, "early"}};
    const ClipPtr clip = must(parts.build());
    CHECK(clip->name() == "nod" && clip->duration() == 2 && clip->playback() == Playback::loop && clip->is_additive());
    CHECK(clip->channels().size() == 1 && clip->events()[0].name == "early" && !clip->camera());
    ClipBuilder broken = clip->edit();
    broken.channels[0].source = Curve{.times = {2, 0}, .values = {0, 1}};
    CHECK(fails(std::move(broken).build(), Code::invalid_keys));

    const std::vector<ClipPtr> list{clip};
    const ClipLibrary first{list};
    ClipLibrary second;
    second = first;
    second.add(list, "more/");
    second.set("bow", clip);
    second.set("nod", nullptr);
    CHECK(second.names() == std::vector<std::string_view>{"bow", "more/nod"} && !second.find("nod"));
    CHECK(first.find("nod") == clip);
}

void state_machines() {
    ClipLibrary library;
    library.set("nod", empty_clip("nod"));
    StateMachineBuilder parts{.parameters = {{"speed"}}, .layers = {{.name = "body"}}};
    parts.layers[0].machine.states = {{.name = "agree", .clip = "nod"}};
    parts.layers[0].mask = Mask::below({"neck"});
    const StateMachinePtr machine = must(parts.build(library));
    const Mask& mask = machine->layers()[0].mask;
    CHECK(machine->parameters()[0].name == "speed" && mask.bones == 0 && mask.rules[0].target.name == "neck");
    CHECK(fails(machine->edit().build({}), Code::unknown_name));
}

class Summer final : public FormulaHost {
public:
    std::optional<double> answer(const FormulaQuery& query) noexcept override {
        const bool is_known = query.key == formula_key("sum") && query.name == "sum";
        return is_known ? std::optional{query.arguments[0] + query.arguments[1]} : std::nullopt;
    }
};

void formulas() {
    // total = sum(clip_time, life_time) * rate
    const FormulaBuilder parts{{{Operation::clip_time},
                                {Operation::life_time},
                                {Operation::query, 2, 0, "sum"},
                                {Operation::variable, 0, 0, "rate"},
                                {Operation::multiply},
                                {Operation::store_variable, 0, 0, "total"}}};
    const FormulaPtr formula = must(parts.build());
    CHECK(formula->steps().size() == 6 && formula->evaluate() == 0);
    CHECK(fails(FormulaBuilder{{{Operation::add}}}.build(), Code::invalid_formula));

    Summer host;
    FormulaState state{std::pmr::new_delete_resource()};
    state.prepare(*formula);
    state.set("rate", 10);
    CHECK(formula->evaluate({.clip_time = 1, .life_time = 2, .state = &state, .host = &host}) == 30);
    state.set(formula_key("rate"), 4);
    CHECK(state.get("total") == 30.0 && state.get(formula_key("rate")) == 4.0 && state.values().size() == 2);
    state.clear();
    CHECK(!state.get("total"));

    const FormulaPtr dice = must(FormulaBuilder{{{Operation::random}}}.build());
    state.seed(42);
    const double first = dice->evaluate({.state = &state});
    FormulaState other;
    other.seed(state.next_seed());
    const double second = dice->evaluate({.state = &state});
    CHECK(first != second && second == dice->evaluate({.state = &other}));
}

}  // namespace
}  // namespace compat

int main() {
    using namespace compat;
    return run({results, transforms, host_spaces, skeletons, influences, models, clips, state_machines, formulas});
}
