#include "readers/formats.hpp"

#include "readers/host_readers.hpp"
#include "readers/io/byte_cursor.hpp"
#include "readers/json/json.hpp"
#include "readers/json/recognition.hpp"
#include "readers/neighbours.hpp"
#include "src/report.hpp"
#include "src/tolerating.hpp"

#include <sinew/readers/baked/baked.hpp>
#include <sinew/readers/blockbench/bbmodel.hpp>
#include <sinew/readers/blockbench/bedrock.hpp>
#include <sinew/readers/blockbench/java.hpp>
#include <sinew/readers/gltf/gltf.hpp>
#include <sinew/readers/mmd/pmd.hpp>
#include <sinew/readers/mmd/pmx.hpp>
#include <sinew/readers/mmd/vmd.hpp>
#include <sinew/readers/mmd/vpd.hpp>

#include <algorithm>
#include <array>

namespace sinew::detail {
namespace {

/// A kind of file and its reader. It has `read_model` or `read_clips`, never both.
struct Format {
    template <class Value>
    using Reader = Result<Value> (*)(std::span<const std::byte>, const ReadOptions&);

    std::string_view name{};
    /// As in ".glb .gltf ". They spare a pack's listing from reading each file, so leave out one that
    /// other kinds of file have too, such as ".json".
    std::string_view extensions{};
    bool (*matches)(std::span<const std::byte>) = nullptr;
    Reader<ModelPtr> read_model = nullptr;
    Reader<std::vector<ClipPtr>> read_clips = nullptr;
    /// Those of files that are meant as motions, though they read as models.
    std::string_view motion_extensions{};
};

/// For a format whose file is always one clip.
template <Format::Reader<ClipPtr> Read>
Result<std::vector<ClipPtr>> one_clip(std::span<const std::byte> bytes, const ReadOptions& options) {
    return guarded(Report{options.file_name},
                   [&](Report& report) { return std::vector{report.take(Read(bytes, options))}; });
}

// The first that matches reads the file, so one with a weaker sign goes later.
constexpr std::array formats{
    Format{.name = "PMX", .extensions = ".pmx ", .matches = is_pmx, .read_model = read_pmx},
    Format{.name = "PMD", .extensions = ".pmd ", .matches = is_pmd, .read_model = read_pmd},
    Format{.name = "VMD", .extensions = ".vmd ", .matches = is_vmd, .read_clips = one_clip<read_vmd>},
    Format{.name = "VPD", .extensions = ".vpd ", .matches = is_vpd, .read_clips = one_clip<read_vpd>},
    Format{.name = "Sinew", .extensions = ".sinew ", .matches = is_baked, .read_model = read_baked},
    Format{.name = "glTF",
           .extensions = ".glb .gltf .vrm ",
           .matches = is_gltf,
           .read_model = read_gltf,
           .motion_extensions = ".vrma "},
    Format{.name = "Blockbench", .extensions = ".bbmodel ", .matches = is_bbmodel, .read_model = read_bbmodel},
    Format{.name = "Bedrock geometry", .matches = is_bedrock_geometry, .read_model = read_bedrock_geometry},
    Format{.name = "Bedrock animation", .matches = is_bedrock_animation, .read_clips = read_bedrock_animation},
    Format{.name = "Minecraft Java", .matches = is_java_model, .read_model = read_java_model},
};

template <class Test>
const Format* first_format(const Test& test) {
    const auto found = std::find_if(formats.begin(), formats.end(), test);
    return found == formats.end() ? nullptr : &*found;
}

const Format* find_format(std::span<const std::byte> bytes) {
    return first_format([&](const Format& format) { return format.matches(bytes); });
}

FileKind kind_of(const Format* format) noexcept {
    if (format == nullptr) {
        return FileKind::unknown;
    }
    return format->read_model != nullptr ? FileKind::model : FileKind::motion;
}

/// A readme may start with a binary format's signature, as in "PMX model by", but no NUL follows it.
bool may_be_prose(std::string_view text) noexcept {
    const bool starts_with_word = !text.empty() && text.front() >= 'A' && text.front() <= 'z';
    return starts_with_word && text.substr(0, 32).find('\0') == std::string_view::npos;
}

/// How a file starts that is of no known kind. Broken JSON fails here, as the fault may hide its kind.
std::string describe_start(std::span<const std::byte> bytes, const ReadOptions& options) {
    if (!json::has_any(bytes, {{"*"}})) {
        return concat("the file starts with ", quote(as_text(bytes).substr(0, 16)));
    }
    Report ignored;
    const json::Document document{bytes, ignored, options.limits};
    return concat("the file is JSON whose first key is ", quote((*document.root().members().begin()).key));
}

[[noreturn]] void refuse(std::span<const std::byte> bytes, const ReadOptions& options) {
    if (bytes.empty()) {
        fail(Code::unknown_format, {}, "the file is empty");
    }
    if (const std::optional<std::string> neighbour = describe_neighbour(bytes, options.file_name)) {
        fail(Code::unknown_format, {}, concat("this is ", *neighbour));
    }
    std::string names;
    for (const Format& format : formats) {
        names += concat(names.empty() ? "" : ", ", format.name);
    }
    for (const FormatReader* reader : options.readers) {
        names += concat(", ", reader->name());
    }
    fail(Code::unknown_format, {},
         concat(describe_start(bytes, options), ", and is in none of the formats that Sinew reads (", names, ")"));
}

const Format& identify_format(std::span<const std::byte> bytes, const ReadOptions& options) {
    const Format* format = find_format(bytes);
    if (format == nullptr) {
        refuse(bytes, options);
    }
    return *format;
}

[[noreturn]] void fail_as_motion(std::string_view format) {
    fail(Code::unknown_format, {}, concat("this is a ", format, " motion, not a model; play it on one"));
}

void require_clips(const Model& model, std::string_view format) {
    if (model.clips().empty()) {
        fail(Code::unknown_format, {}, concat("this is a ", format, " model with no clips, not a motion"));
    }
}

}  // namespace

FileKind kind_by_content(std::span<const std::byte> bytes, const ReadOptions& options) {
    const FormatReader* reader = find_host_reader(bytes, options);
    if (reader == nullptr) {
        const FileKind kind = kind_of(find_format(bytes));
        return kind == FileKind::model && may_be_prose(as_text(bytes)) ? FileKind::unknown : kind;
    }
    // Only reading it tells. One that fails counts as a model, so that loading it says why.
    const Result<FileContents> contents =
        guarded(Report{}, [&](Report& report) { return read_with(*reader, bytes, options, report); });
    return succeeded(contents) && !contents->model ? FileKind::motion : FileKind::model;
}

FileKind kind_by_extension(std::string_view extension) {
    const std::string word = concat(extension, ' ');
    const auto format_listing = [&](std::string_view Format::*list) {
        return first_format([&](const Format& format) {
            return word.starts_with('.') && (format.*list).find(word) != std::string_view::npos;
        });
    };
    return format_listing(&Format::motion_extensions) != nullptr ? FileKind::motion
                                                                 : kind_of(format_listing(&Format::extensions));
}

ModelPtr parse_model(std::span<const std::byte> bytes, const ReadOptions& options, Report& report) {
    if (const FormatReader* reader = find_host_reader(bytes, options)) {
        ModelPtr model = read_with(*reader, bytes, options, report).model;
        if (!model) {
            fail_as_motion(reader->name());
        }
        return model;
    }
    const Format& format = identify_format(bytes, options);
    if (format.read_model == nullptr) {
        fail_as_motion(format.name);
    }
    return report.take(format.read_model(bytes, options));
}

std::vector<ClipPtr> parse_clips(std::span<const std::byte> bytes, const ReadOptions& options, Report& report) {
    if (const FormatReader* reader = find_host_reader(bytes, options)) {
        FileContents contents = read_with(*reader, bytes, options, report);
        if (!contents.model) {
            return std::move(contents.clips);
        }
        require_clips(*contents.model, reader->name());
        return contents.model->clips();
    }
    const Format& format = identify_format(bytes, options);
    if (format.read_clips != nullptr) {
        return report.take(format.read_clips(bytes, options));
    }
    Result<ModelPtr> model = format.read_model(bytes, options);
    if (model) {
        require_clips(**model, format.name);  // Before its warnings, which would hide this if strict.
    }
    return report.take(std::move(model))->clips();
}

}  // namespace sinew::detail
