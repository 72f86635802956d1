#include "readers/gltf/draco/draco_mesh.hpp"

#include "src/report.hpp"

#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/core/varint_decoding.h>

#include <array>
#include <cstring>
#include <type_traits>

namespace sinew::detail::gltf {
namespace {

/// Draco's decoders allocate whatever a stream asks for. This one claims the memory before each step. They keep
/// no global state, and hold all memory in containers, so a claim may throw through them.
template <class Decoder>
class ClaimingDecoder final : public Decoder {
public:
    explicit ClaimingDecoder(const DracoMesh::Claim& claim) : claim_(claim) {}

protected:
    /// Both methods start with the counts of triangles and vertices, in one order or the other.
    bool DecodeConnectivity() override {
        constexpr std::uint64_t table_bytes_for_each = 48;
        draco::DecoderBuffer ahead = *this->buffer();
        std::uint32_t first = 0;
        std::uint32_t second = 0;
        if (!draco::DecodeVarint(&first, &ahead) || !draco::DecodeVarint(&second, &ahead)) {
            return false;
        }
        // Edgebreaker then says how many attributes have seams, and each gets a table of its own.
        constexpr std::uint64_t seam_bytes_for_each = 16;
        std::uint8_t seamed = 0;
        if (std::is_same_v<Decoder, draco::MeshEdgebreakerDecoder> && !ahead.Decode(&seamed)) {
            return false;
        }
        claim_((std::uint64_t{first} + second) * (table_bytes_for_each + seamed * seam_bytes_for_each));
        return Decoder::DecodeConnectivity();
    }

    /// By now the attributes are described, but hold no values.
    bool DecodeAllAttributes() override {
        const draco::PointCloud& points = *this->point_cloud();
        for (int index = 0; index < points.num_attributes(); ++index) {
            constexpr std::uint64_t symbol_table_bytes = 1U << 12U;
            claim_(symbol_table_bytes +
                   std::uint64_t{points.num_points()} * points.attribute(index)->num_components() * sizeof(double));
        }
        return Decoder::DecodeAllAttributes();
    }

private:
    const DracoMesh::Claim& claim_;
};

bool skip_bytes(draco::DecoderBuffer& buffer, std::uint32_t size) {
    if (size > buffer.remaining_size()) {
        return false;
    }
    buffer.Advance(size);
    return true;
}

bool skip_name(draco::DecoderBuffer& buffer) {
    std::uint8_t size = 0;
    return buffer.Decode(&size) && skip_bytes(buffer, size);
}

/// A node of metadata has named values, and then named nodes.
bool skip_metadata_tree(draco::DecoderBuffer& buffer) {
    for (std::uint64_t waiting = 1; waiting > 0;) {
        std::uint32_t count = 0;
        bool is_sound = draco::DecodeVarint(&count, &buffer);
        for (std::uint32_t size = 0; is_sound && count > 0; --count) {
            is_sound = skip_name(buffer) && draco::DecodeVarint(&size, &buffer) && skip_bytes(buffer, size);
        }
        is_sound = is_sound && draco::DecodeVarint(&count, &buffer);
        waiting = waiting - 1 + count;
        if (!is_sound || (waiting > 0 && !skip_name(buffer))) {
            return false;
        }
    }
    return true;
}

/// The stream without its metadata, which glTF doesn't use, and for which Draco takes thousands of times
/// its size. `body` is at the end of the header. Empty if the metadata is damaged.
Bytes without_metadata(std::span<const std::byte> stream, draco::DecoderBuffer body) {
    const auto header = stream.first(static_cast<std::size_t>(body.decoded_size()));
    std::uint32_t attributes = 0;
    bool is_sound = draco::DecodeVarint(&attributes, &body);
    for (std::uint32_t id = 0; is_sound && attributes > 0; --attributes) {
        is_sound = draco::DecodeVarint(&id, &body) && skip_metadata_tree(body);
    }
    if (!is_sound || !skip_metadata_tree(body)) {
        return {};
    }
    const auto rest = stream.last(static_cast<std::size_t>(body.remaining_size()));
    Bytes plain(header.begin(), header.end());
    plain.back() &= ~std::byte{METADATA_FLAG_MASK >> 8U};  // The header ends with its flags.
    plain.insert(plain.end(), rest.begin(), rest.end());
    return plain;
}

template <class Decoder>
draco::Status decode_with(draco::DecoderBuffer buffer, const DracoMesh::Claim& claim, draco::Mesh& mesh) {
    return ClaimingDecoder<Decoder>{claim}.Decode(draco::DecoderOptions{}, &buffer, &mesh);
}

draco::Status decode(std::span<const std::byte> stream, const DracoMesh::Claim& claim, draco::Mesh& mesh) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(stream.data()), stream.size());
    draco::DecoderBuffer ahead = buffer;
    draco::DracoHeader header{};
    if (draco::Status status = draco::PointCloudDecoder::DecodeHeader(&ahead, &header); !status.ok()) {
        return status;
    }
    if (header.version_major != 2 || header.version_minor != 2) {
        return {draco::Status::UNSUPPORTED_VERSION,
                concat("its version is ", header.version_major, '.', header.version_minor, ", and glTF's is 2.2")};
    }
    claim(stream.size());  // Many primitives may name one stream.
    Bytes plain;
    if ((header.flags & METADATA_FLAG_MASK) != 0) {
        plain = without_metadata(stream, ahead);
        if (plain.empty()) {
            return {draco::Status::DRACO_ERROR, "its metadata is damaged"};
        }
        buffer.Init(reinterpret_cast<const char*>(plain.data()), plain.size());
    }
    return header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING
               ? decode_with<draco::MeshEdgebreakerDecoder>(buffer, claim, mesh)
               : decode_with<draco::MeshSequentialDecoder>(buffer, claim, mesh);
}

/// Nothing if a value doesn't fit a `Number`.
template <class Number>
std::optional<Bytes> convert_to(const draco::PointAttribute& attribute, std::uint32_t count, std::uint8_t width) {
    const std::size_t stride = width * sizeof(Number);
    Bytes bytes(count * stride);
    std::vector<Number> element(width);
    for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
        const draco::AttributeValueIndex value = attribute.mapped_index(draco::PointIndex{vertex});
        if (value.value() >= attribute.size() ||
            !attribute.ConvertValue(value, static_cast<std::int8_t>(width), element.data())) {
            return std::nullopt;
        }
        std::memcpy(&bytes[vertex * stride], element.data(), stride);
    }
    return bytes;
}

std::optional<Bytes> convert(const draco::PointAttribute& attribute, std::uint32_t count, const Elements& format) {
    switch (format.component) {
        case Component::int8: return convert_to<std::int8_t>(attribute, count, format.width);
        case Component::uint8: return convert_to<std::uint8_t>(attribute, count, format.width);
        case Component::int16: return convert_to<std::int16_t>(attribute, count, format.width);
        case Component::uint16: return convert_to<std::uint16_t>(attribute, count, format.width);
        case Component::uint32: return convert_to<std::uint32_t>(attribute, count, format.width);
        case Component::float32: break;
    }
    return convert_to<float>(attribute, count, format.width);
}

}  // namespace

DracoMesh::DracoMesh(std::span<const std::byte> stream, Claim claim, Place place)
    : claim_(std::move(claim)), place_(std::move(place)), mesh_(std::make_unique<draco::Mesh>()) {
    if (const draco::Status status = decode(stream, claim_, *mesh_); !status.ok()) {
        fail(status.code() == draco::Status::UNSUPPORTED_VERSION ? Code::unsupported : Code::malformed, place_(),
             concat("the Draco stream does not decode: ", status.error_msg_string()));
    }
}

DracoMesh::~DracoMesh() = default;

std::uint32_t DracoMesh::vertex_count() const noexcept { return mesh_->num_points(); }

Bytes DracoMesh::triangles() const {
    using Triangle = std::array<std::uint32_t, 3>;
    claim_(mesh_->num_faces() * sizeof(Triangle));
    Bytes bytes(mesh_->num_faces() * sizeof(Triangle));
    for (std::uint32_t index = 0; index < mesh_->num_faces(); ++index) {
        const draco::Mesh::Face& face = mesh_->face(draco::FaceIndex{index});
        const Triangle triangle{face[0].value(), face[1].value(), face[2].value()};
        std::memcpy(&bytes[index * sizeof triangle], triangle.data(), sizeof triangle);
    }
    return bytes;
}

Bytes DracoMesh::attribute(std::uint32_t id, const Elements& format) const {
    const draco::PointAttribute* attribute = mesh_->GetAttributeByUniqueId(id);
    if (attribute == nullptr) {
        fail(Code::invalid_index, place_(), concat("the Draco stream has no attribute ", id));
    }
    claim_(std::uint64_t{vertex_count()} * format.width * sizeof(float));
    std::optional<Bytes> bytes = convert(*attribute, vertex_count(), format);
    if (!bytes) {
        fail(Code::malformed, place_(), concat("attribute ", id, " of the Draco stream does not fit its accessor"));
    }
    return *std::move(bytes);
}

}  // namespace sinew::detail::gltf
