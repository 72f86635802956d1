// What comes out of an instance: matrices, vertices and frames.

#include "bindings/c/instance.hpp"

namespace sinew::c {

template <>
struct Object<sinew_frame> : HandleOf<Kind::frame> {
    FrameData data{};
};

}  // namespace sinew::c

using namespace sinew;
using namespace sinew::c;

sinew_status sinew_instance_get_world_matrix(const sinew_instance* instance, int32_t kind, uint32_t index,
                                             const sinew_dvec3* origin, sinew_mat4* matrix, sinew_report* report) {
    return call(report, [&] {
        const Instance& own = instance_of(instance);
        if (kind != SINEW_ITEM_BONE && kind != SINEW_ITEM_ANCHOR) {
            fail(Code::invalid_argument, "kind", "only a bone or an anchor has a matrix");
        }
        const glm::dvec3 from = origin != nullptr ? from_c(*origin, "origin") : glm::dvec3{0.0};
        const std::size_t item = item_index(own.model(), kind, index);
        required(matrix, "matrix") = to_c(kind == SINEW_ITEM_BONE ? own.world_matrix(BoneIndex{item}, from)
                                                                  : own.world_matrix(AnchorIndex{item}, from));
    });
}

sinew_status sinew_instance_copy_bone_matrices(const sinew_instance* instance, const sinew_buffer* matrices,
                                               sinew_report* report) {
    return call(report, [&] {
        const Instance& own = instance_of(instance);
        write_list(matrices, "matrices", own.model_matrices(),
                   [&space = own.space()](const glm::mat4& frame) { return space.frame_to_host(frame); });
    });
}

sinew_status sinew_instance_copy_palette(const sinew_instance* instance, const sinew_buffer* matrices,
                                         sinew_report* report) {
    return call(report, [&] { write_list(matrices, "matrices", instance_of(instance).palette()); });
}

sinew_status sinew_instance_copy_morph_weights(const sinew_instance* instance, const sinew_buffer* weights,
                                               sinew_report* report) {
    return call(report, [&] { write_list(weights, "weights", instance_of(instance).morph_weights()); });
}

sinew_status sinew_instance_skin(const sinew_instance* instance, const sinew_vertex_buffers* vertices,
                                 sinew_report* report) {
    return call(report, [&] {
        const Instance& own = instance_of(instance);
        const sinew_vertex_buffers given = read_struct(&required(vertices, "vertices"), {}, "vertices");
        const auto stream = [&](const sinew_buffer& buffer, std::size_t item_size, std::string_view argument) {
            return buffer.data != nullptr ? room_in(&buffer, own.model().mesh().vertices.size(), item_size, argument)
                                          : VertexStream{};
        };
        own.skin(VertexStreams{.positions = stream(given.positions, sizeof(glm::vec3), "positions"),
                               .normals = stream(given.normals, sizeof(glm::vec3), "normals"),
                               .tangents = stream(given.tangents, sizeof(glm::vec4), "tangents"),
                               .uvs = stream(given.uvs, sizeof(glm::vec2), "uvs")});
    });
}

sinew_status sinew_frame_create(sinew_frame** frame, sinew_report* report) {
    return call(report, [&] { NewHandle{frame, "frame"}.deliver(); });
}

sinew_status sinew_instance_copy_frame(const sinew_instance* instance, sinew_frame* frame, sinew_report* report) {
    return call(report, [&] { instance_of(instance).copy_frame(open(frame).data); });
}

sinew_status sinew_frame_get_info(const sinew_frame* frame, sinew_frame_info* info, sinew_report* report) {
    return call(report, [&] {
        const FrameData& data = open(frame).data;
        write_struct(info, "info",
                     {.size = 0,
                      .discontinuous = data.discontinuous,
                      .palette_count = count_of(data.palette),
                      .morph_count = count_of(data.morph_weights),
                      .section_count = count_of(data.section_visible),
                      .material_count = count_of(data.materials),
                      .palette = to_c(std::span{data.palette}),
                      .morph_weights = data.morph_weights.data(),
                      .section_visible = data.section_visible.data(),
                      .placement = to_c(data.placement)});
    });
}

sinew_status sinew_frame_get_material_values(const sinew_frame* frame, uint32_t index, sinew_material_values* values,
                                             sinew_report* report) {
    return call(report,
                [&] { write_struct(values, "values", to_c(item_of(open(frame).data.materials, index, "materials"))); });
}
