#include <sinew/readers/definitions/outfit.hpp>

#include "readers/definitions/outfit_words.hpp"
#include "src/report.hpp"

#include <cmath>

namespace sinew {
namespace detail::definitions {
namespace {

using Items = std::vector<std::string>;

/// On one line if that is short, and else with a line for each item.
std::string enclose(char open, const Items& items, char close) {
    constexpr std::size_t longest_line = 80;
    std::string line;
    for (const std::string& item : items) {
        line += concat(line.empty() ? "" : ", ", item);
    }
    if (line.size() <= longest_line && line.find('\n') == std::string::npos) {
        return concat(open, line, close);
    }
    std::string lines;
    for (const std::string& item : items) {
        lines += lines.empty() ? "\n  " : ",\n  ";
        for (const char letter : item) {
            lines += letter == '\n' ? std::string_view{"\n  "} : std::string_view{&letter, 1};
        }
    }
    return concat(open, lines, '\n', close);
}

std::string to_json(std::string_view text) {
    constexpr std::string_view digits = "0123456789abcdef";
    if (!is_utf8(text)) {
        fail(Code::invalid_text, quote(text), "the text is not UTF-8");
    }
    std::string escaped;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        escaped += byte < 0x20 ? concat("\\u00", digits[byte / 16U], digits[byte % 16U])
                               : concat(letter == '"' || letter == '\\' ? "\\" : "", letter);
    }
    return concat('"', escaped, '"');
}

std::string to_json(bool flag) { return flag ? "true" : "false"; }
std::string to_json(std::uint32_t number) { return concat(number); }
/// The reader names the place of a null in a list, and `Object` that of one in a member.
/// Adding 0 turns -0, which would be read as an integer, into 0.
std::string to_json(double number) { return std::isfinite(number) ? concat(number + 0.0) : "null"; }
std::string to_json(float number) { return std::isfinite(number) ? concat(number + 0.0F) : "null"; }
std::string to_json(BoneRole role) { return to_json(std::string_view{to_string(role)}); }
std::string to_json(BoneMapping::By by) { return to_json(mapping_kinds.at(static_cast<std::size_t>(by))); }
std::string to_json(Rebind rebind) { return to_json(rebind_kinds.at(static_cast<std::size_t>(rebind))); }
std::string to_json(const glm::vec3& place);
std::string to_json(const glm::quat& rotation);
std::string to_json(const Region& region);
std::string to_json(const NameRules& rules);
std::string to_json(const BoneMapping::Pair& pair);
std::string to_json(const BoneMapping& mapping);
std::string to_json(const RigidTransform& offset);
std::string to_json(const std::optional<Mount>& mount);
std::string to_json(const MorphSetting& setting);
std::string to_json(const OutfitBody& body);
std::string to_json(const Part& part);
std::string to_json(const AssemblySettings& settings);

template <class Item>
std::string to_json(const std::vector<Item>& list) {
    Items items;
    for (const Item& item : list) {
        items.push_back(to_json(item));
    }
    return enclose('[', items, ']');
}

/// The members of a struct that differ from its defaults.
template <class Whole>
class Object {
public:
    explicit Object(const Whole& whole) noexcept : whole_(&whole) {}

    Object& add(std::string_view key, const std::string& json, std::string_view usual = {}) {
        if (json == "null") {
            fail(Code::invalid_number, std::string{key}, "the number is not finite");
        }
        if (json != usual) {
            members_.push_back(concat('"', key, "\": ", json));
        }
        return *this;
    }

    template <class Field>
    Object& add(std::string_view key, Field Whole::*field) {
        const Whole usual{};
        return add(key, to_json(whole_->*field), to_json(usual.*field));
    }

    [[nodiscard]] std::string json() const { return enclose('{', members_, '}'); }

private:
    const Whole* whole_;
    Items members_;
};

std::string to_json(const glm::vec3& place) { return to_json(std::vector{place.x, place.y, place.z}); }

std::string to_json(const glm::quat& rotation) {
    return to_json(std::vector{rotation.x, rotation.y, rotation.z, rotation.w});
}

std::string to_json(const Region& region) {
    return Object{region}
        .add("name", &Region::name)
        .add("sections", &Region::sections)
        .add("materials", &Region::materials)
        .add("bones", &Region::bones)
        .add("with_descendants", &Region::with_descendants)
        .add("min_weight", &Region::min_weight)
        .add("triangles", &Region::triangles)
        .json();
}

std::string to_json(const NameRules& rules) {
    return Object{rules}
        .add("prefixes", &NameRules::prefixes)
        .add("suffixes", &NameRules::suffixes)
        .add("separators", &NameRules::separators)
        .add("any_case", &NameRules::any_case)
        .json();
}

std::string to_json(const BoneMapping::Pair& pair) {
    return Object{pair}.add("part", &BoneMapping::Pair::part).add("body", &BoneMapping::Pair::body).json();
}

std::string to_json(const BoneMapping& mapping) {
    return Object{mapping}
        .add("by", &BoneMapping::by)
        .add("names", &BoneMapping::names)
        .add("pairs", &BoneMapping::pairs)
        .add("rebind", &BoneMapping::rebind)
        .add("takes_body_rules", &BoneMapping::takes_body_rules)
        .json();
}

std::string to_json(const RigidTransform& offset) {
    return Object{offset}.add("position", &RigidTransform::position).add("rotation", &RigidTransform::rotation).json();
}

std::string to_json(const std::optional<Mount>& mount) {
    if (!mount) {
        return {};
    }
    return Object{*mount}
        .add("bone", &Mount::bone)
        .add("role", &Mount::role)
        .add("anchor", &Mount::anchor)
        .add("offset", &Mount::offset)
        .add("scale", &Mount::scale)
        .json();
}

std::string to_json(const MorphSetting& setting) {
    return Object{setting}.add("morph", &MorphSetting::morph).add("weight", &MorphSetting::weight).json();
}

std::string to_json(const OutfitBody& body) {
    return Object{body}
        .add("source", &OutfitBody::source)
        .add("sections", &OutfitBody::sections)
        .add("regions", &OutfitBody::regions)
        .json();
}

std::string to_json(const Part& part) {
    return Object{part}
        .add("source", &Part::source)
        .add("name", &Part::name)
        .add("slot", &Part::slot)
        .add("sections", &Part::sections)
        .add("bones", &Part::bones)
        .add("mount", &Part::mount)
        .add("regions", &Part::regions)
        .add("hides", &Part::hides)
        .add("body_morphs", &Part::body_morphs)
        .add("joins_morphs", &Part::joins_morphs)
        .add("collides_with_body", &Part::collides_with_body)
        .json();
}

/// In whole degrees if those give it exactly.
std::string angle_to_json(float radians) {
    const double degrees = static_cast<double>(radians) * 180.0 / std::numbers::pi;
    return to_json(to_radians(std::round(degrees)) == radians ? std::round(degrees) : degrees);
}

std::string to_json(const AssemblySettings& settings) {
    return Object{settings}
        .add("bind_tolerance", &AssemblySettings::bind_tolerance)
        .add("merge_sections", &AssemblySettings::merge_sections)
        .add("weld_normals", &AssemblySettings::weld_normals)
        .add("weld_distance", &AssemblySettings::weld_distance)
        .add("weld_angle", angle_to_json(settings.weld_angle), angle_to_json(AssemblySettings{}.weld_angle))
        .json();
}

std::string to_json(const Outfit& outfit) {
    return Object{outfit}
        .add("kind", R"("outfit")")
        .add("version", to_json(newest_outfit_version))
        .add("body", &Outfit::body)
        .add("parts", &Outfit::parts)
        .add("hidden", &Outfit::hidden)
        .add("settings", &Outfit::settings)
        .json();
}

}  // namespace
}  // namespace detail::definitions

Result<std::string> write_outfit(const Outfit& outfit) {
    return detail::guarded(detail::Report{}, [&](detail::Report& report) {
        std::string text = detail::definitions::to_json(outfit) + '\n';
        // Nothing is written that wouldn't open again.
        static_cast<void>(report.take(read_outfit(std::as_bytes(std::span{text}))));
        return text;
    });
}

}  // namespace sinew
