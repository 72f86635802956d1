#include "readers/blockbench/animations.hpp"
#include "readers/blockbench/compression.hpp"
#include "readers/blockbench/elements.hpp"
#include "readers/blockbench/ik_chains.hpp"
#include "readers/io/files.hpp"
#include "readers/json/recognition.hpp"

#include <sinew/readers/blockbench/bbmodel.hpp>

namespace sinew {
namespace detail::blockbench {
namespace {

/// The text after any byte order mark and white space.
std::string_view text_of(std::span<const std::byte> bytes) noexcept {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    const std::string_view text{reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    return trimmed(text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0));
}

/// Whether "meta" has one of the keys that only Blockbench puts there.
bool has_project_meta(std::span<const std::byte> bytes) noexcept {
    const auto in_meta = [](std::string_view key) { return json::Sign{.key = key, .within = "meta"}; };
    return json::has_any(bytes,
                         {in_meta("format_version"), in_meta("model_format"), in_meta("box_uv"), in_meta("bone_rig")});
}

Metadata read_metadata(const Project& project) {
    const auto [name, credit] = project.root.pick("name", "credit");
    Metadata metadata{.name = name.get<std::string>(),
                      .format = concat("Blockbench ", project.version.first, '.', project.version.second),
                      .credits = credit.get<std::string>()};
    if (metadata.name.empty()) {
        metadata.name = file_stem(project.options.file_name);
    }
    const auto [identifier, early_identifier] = project.root.pick("model_identifier", "geometry_name");
    for (Record record :
         {Record{"model_format", project.root["meta"]["model_format"].get<std::string>()},
          Record{"model_identifier", (identifier ? identifier : early_identifier).get<std::string>()}}) {
        if (!record.value.empty()) {
            metadata.records.push_back(std::move(record));
        }
    }
    return metadata;
}

ModelPtr read_project(std::span<const std::byte> bytes, const ReadOptions& options, Budget& budget, Report& report) {
    const json::Document document{bytes, report, budget.afresh(), 0};
    Project project{document.root(), options, budget};

    ModelBuilder model{.metadata = read_metadata(project)};
    ModelWriter writer{model, project.space, project.resolution, !project.format.is_java_block, options.limits};
    const TextureList textures{project, writer};
    const Outliner outliner{project, writer};
    HitCubes hit_cubes{options, model.bones, budget};
    read_elements(project, outliner, textures, hit_cubes, writer);
    hit_cubes.finish(report);
    model.rig.ik_chains = read_ik_chains(project, outliner, model.bones);
    model.clips = read_animations(project, outliner, model, report);
    for (const ClipBuilder& flipbook : textures.flipbook_clips()) {
        model.clips.push_back(report.take(flipbook.build()));
    }
    return report.take(std::move(model).build(options.limits));
}

ModelPtr read(std::span<const std::byte> bytes, const ReadOptions& options, Report& report) {
    Budget budget{options.limits, bytes.size()};
    const std::string_view text = text_of(bytes);
    if (!text.starts_with(compressed_mark)) {
        return read_project(bytes, options, budget, report);
    }
    check_limit(bytes.size(), options.limits.max_file_bytes, "bytes", "max_file_bytes");
    const std::string json = decompress(text.substr(compressed_mark.size()), budget);
    return read_project(std::as_bytes(std::span{json}), options, budget, report);
}

}  // namespace
}  // namespace detail::blockbench

bool is_bbmodel(std::span<const std::byte> bytes) noexcept {
    using namespace detail::blockbench;
    return text_of(bytes).starts_with(compressed_mark) || has_project_meta(bytes);
}

Result<ModelPtr> read_bbmodel(std::span<const std::byte> bytes, const ReadOptions& options) {
    return detail::guarded(detail::Report{options.file_name, options.strict},
                           [&](detail::Report& report) { return detail::blockbench::read(bytes, options, report); });
}

}  // namespace sinew
