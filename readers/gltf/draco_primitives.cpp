#include "readers/gltf/draco_primitives.hpp"

#include "readers/gltf/draco/draco_mesh.hpp"

namespace sinew::detail::gltf {

#ifdef SINEW_HAS_DRACO

bool has_draco() noexcept { return true; }

const Accessor* decode_draco(json::Value extension, json::Value attributes, Accessors& accessors) {
    const auto [view, ids] = extension.pick("bufferView", "attributes");
    Buffers& buffers = accessors.buffers();
    const DracoMesh mesh{buffers.view(view).bytes,
                         [&](std::uint64_t bytes) { buffers.budget().claim_bytes(bytes, extension); },
                         [&] { return extension.path(); }};
    for (const auto [name, id] : ids.members()) {
        const json::Value reference = attributes[name];
        if (!reference) {
            continue;
        }
        const Elements format = accessors.format_of(reference);
        // Draco merges and splits vertices, and some exporters state the count from before.
        if (name == "POSITION" && format.count != mesh.vertex_count()) {
            reference.warn(Code::invalid_size, concat("the accessor counts ", format.count, " vertices, but the Draco ",
                                                      "stream has ", mesh.vertex_count(), "; those are used"));
        }
        accessors.replace(reference, format, mesh.attribute(id.as<std::uint32_t>(), format));
    }
    return &accessors.add(extension, {.component = Component::uint32}, mesh.triangles());
}

#else

bool has_draco() noexcept { return false; }

const Accessor* decode_draco(json::Value extension, json::Value attributes, Accessors& accessors) {
    if (accessors.get(attributes["POSITION"], shapes::vec3).stored_size() == 0) {
        refuse_draco(extension);  // The file has no uncompressed copy, whatever it says that it requires.
    }
    return nullptr;
}

#endif

void refuse_draco(json::Value place) {
    place.fail(Code::unsupported, concat("the file requires ", draco_extension, ", and this Sinew was built without ",
                                         "Draco; build it with Draco (Debian: libdraco-dev), or export the file ",
                                         "again without compression"));
}

}  // namespace sinew::detail::gltf
