#include "assembly/cache_key.hpp"

#include <algorithm>
#include <cstring>
#include <type_traits>

namespace sinew::detail {
namespace {

/// Each list and text follows its length, so different values never give the same bytes. Each struct is taken apart
/// by a structured binding, so a new field doesn't compile until it has been thought of here.
class KeyWriter {
public:
    [[nodiscard]] std::string key_of(const Request& request) && {
        const auto& [pieces, settings] = request;
        write_all(pieces, settings);
        bytes_.resize(size_);
        return std::move(bytes_);
    }

private:
    static constexpr std::size_t usual_size = 768;

    // Unlike `std::string::append` this is inlined, which matters for so many small fields.
    void append(const void* data, std::size_t size) {
        if (size > bytes_.size() - size_) {
            bytes_.resize(2 * (size_ + size));
        }
        std::memcpy(bytes_.data() + size_, data, size);
        size_ += size;
    }

    template <class... Fields>
    void write_all(const Fields&... fields) {
        (write(fields), ...);
    }

    template <class Number, std::enable_if_t<std::is_arithmetic_v<Number> || std::is_enum_v<Number>, int> = 0>
    void write(Number number) {
        append(&number, sizeof number);
    }

    void write(std::string_view text) {
        write(text.size());
        if (!text.empty()) {
            append(text.data(), text.size());
        }
    }

    template <class Item>
    void write(std::span<const Item> items) {
        write(items.size());
        for (const Item& item : items) {
            write(item);
        }
    }

    template <class Item>
    void write(const std::vector<Item>& items) {
        write(std::span{items});
    }

    void write(const Region& region) {
        const auto& [name, sections, materials, bones, with_descendants, min_weight, triangles] = region;
        write_all(name, sections, materials, bones, with_descendants, min_weight, triangles);
    }

    void write(const NameRules& rules) {
        const auto& [prefixes, suffixes, separators, any_case] = rules;
        write_all(prefixes, suffixes, separators, any_case);
    }

    void write(const BoneMapping::Pair& pair) {
        const auto& [part, body] = pair;
        write_all(part, body);
    }

    void write(const BoneMapping& mapping) {
        const auto& [by, names, pairs, rebind, takes_body_rules] = mapping;
        write_all(by, names, pairs, rebind, takes_body_rules);
    }

    void write(const RigidTransform& transform) {
        const auto& [position, rotation] = transform;
        write_all(position.x, position.y, position.z, rotation.x, rotation.y, rotation.z, rotation.w);
    }

    void write(const Mount& mount) {
        const auto& [bone, role, anchor, offset, scale] = mount;
        write_all(bone, role, anchor, offset, scale);
    }

    void write(const MorphSetting& setting) {
        const auto& [morph, weight] = setting;
        write_all(morph, weight);
    }

    void write(const AssemblySettings& settings) {
        const auto& [bind_tolerance, merge_sections, weld_normals, weld_distance, weld_angle] = settings;
        write_all(bind_tolerance, merge_sections, weld_normals, weld_distance, weld_angle);
    }

    /// The piece has written its source, name, sections, regions and what is hidden. A slot changes nothing.
    void write(const Part& part) {
        const auto& [source, name, slot, sections, bones, mount, regions, hides, body_morphs, joins_morphs,
                     collides_with_body] = part;
        write_all(bones, body_morphs, joins_morphs, collides_with_body, mount.has_value());
        if (mount) {
            write(*mount);
        }
    }

    void write(const RequestedPiece& piece) {
        const auto& [source, part, sections, regions, hidden] = piece;
        write_all(source->key, source->revision, piece.name(), sections, hidden);
        for (const std::string_view name : hidden) {
            write_definitions(name, regions);
        }
        if (part != nullptr) {
            write(*part);
        }
    }

    void write_definitions(std::string_view name, std::span<const Region> regions) {
        write(std::ranges::count(regions, name, &Region::name));
        for (const Region& region : regions) {
            if (region.name == name) {
                write(region);
            }
        }
    }

    std::string bytes_ = std::string(usual_size, '\0');
    std::size_t size_ = 0;
};

}  // namespace

std::string cache_key(const Request& request) { return KeyWriter{}.key_of(request); }

}  // namespace sinew::detail
