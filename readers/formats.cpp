#include "readers/formats.hpp"

#include "readers/io/byte_cursor.hpp"
#include "src/report.hpp"

#include <sinew/readers/blockbench/bbmodel.hpp>
#include <sinew/readers/gltf/gltf.hpp>
#include <sinew/readers/mmd/pmx.hpp>
#include <sinew/readers/mmd/vmd.hpp>

#include <algorithm>
#include <array>

namespace sinew::detail {
namespace {

/// For a format whose file is always one clip.
template <Format::Reader<ClipPtr> Read>
Result<std::vector<ClipPtr>> one_clip(std::span<const std::byte> bytes, const ReadOptions& options) {
    return guarded(Report{options.file_name},
                   [&](Report& report) { return std::vector{report.take(Read(bytes, options))}; });
}

// The first that matches reads the file, so one with a weaker sign goes later.
constexpr std::array formats{
    Format{.name = "PMX", .extensions = ".pmx ", .matches = is_pmx, .read_model = read_pmx},
    Format{.name = "VMD", .extensions = ".vmd ", .matches = is_vmd, .read_clips = one_clip<read_vmd>},
    Format{.name = "glTF", .extensions = ".glb .gltf .vrm ", .matches = is_gltf, .read_model = read_gltf},
    Format{.name = "Blockbench", .extensions = ".bbmodel ", .matches = is_bbmodel, .read_model = read_bbmodel},
};

const Format& identify_format(std::span<const std::byte> bytes) {
    if (bytes.empty()) {
        fail(Code::unknown_format, {}, "the file is empty");
    }
    if (const Format* format = find_format(bytes)) {
        return *format;
    }
    std::string names;
    for (const Format& format : formats) {
        names += concat(names.empty() ? "" : ", ", format.name);
    }
    fail(Code::unknown_format, {},
         concat("the file starts with ", quote(as_text(bytes).substr(0, 16)),
                ", and is in none of the formats that Sinew reads (", names, ")"));
}

template <class Test>
const Format* first_format(const Test& test) {
    const auto found = std::find_if(formats.begin(), formats.end(), test);
    return found == formats.end() ? nullptr : &*found;
}

}  // namespace

const Format* find_format(std::span<const std::byte> bytes) {
    return first_format([&](const Format& format) { return format.matches(bytes); });
}

const Format* find_format_by_extension(std::string_view extension) {
    const std::string word = concat(extension, ' ');
    return first_format([&](const Format& format) {
        return word.starts_with('.') && format.extensions.find(word) != std::string_view::npos;
    });
}

ModelPtr parse_model(std::span<const std::byte> bytes, const ReadOptions& options, Report& report) {
    const Format& format = identify_format(bytes);
    if (format.read_model == nullptr) {
        fail(Code::unknown_format, {}, concat("this is a ", format.name, " motion, not a model; play it on one"));
    }
    return report.take(format.read_model(bytes, options));
}

std::vector<ClipPtr> parse_clips(std::span<const std::byte> bytes, const ReadOptions& options, Report& report) {
    const Format& format = identify_format(bytes);
    if (format.read_clips != nullptr) {
        return report.take(format.read_clips(bytes, options));
    }
    Result<ModelPtr> model = format.read_model(bytes, options);
    if (model && (*model)->clips().empty()) {
        fail(Code::unknown_format, {}, concat("this is a ", format.name, " model with no clips, not a motion"));
    }
    return report.take(std::move(model))->clips();
}

}  // namespace sinew::detail
