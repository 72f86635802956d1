// Finding and reading files: packs, models, rigs, clips and state machines.

#include "bindings/c/load.hpp"

#include "readers/io/files.hpp"
#include "src/lookup.hpp"

#include <sinew/core/repair.hpp>
#include <sinew/readers/definitions/rig.hpp>
#include <sinew/readers/definitions/state_machine.hpp>
#include <sinew/readers/io/zip_source.hpp>
#include <sinew/readers/load.hpp>

#include <algorithm>

namespace sinew::c {

template <>
struct Object<sinew_pack> : HandleOf<Kind::pack> {
    using Paths = std::vector<const char*>;

    void hold(const Pack& given) {
        const auto pointers_to = [](const std::vector<std::string>& paths) {
            Paths pointers(paths.size());
            std::ranges::transform(paths, pointers.begin(), [](const std::string& path) { return path.c_str(); });
            return pointers;
        };
        pack = given;
        models = pointers_to(pack->models());
        motions = pointers_to(pack->motions());
        readmes = pointers_to(pack->readmes());
    }

    std::optional<Pack> pack{};
    Paths models{};
    Paths motions{};
    Paths readmes{};
};

namespace {

sinew_load_options default_load_options() noexcept {
    const Limits limits;
    sinew_load_options options{};
    options.fetch_files = 1;
    options.timeout_ms = static_cast<std::uint32_t>(UrlOptions{}.timeout.count());
    options.max_file_bytes = limits.max_file_bytes;
    options.max_unpacked_bytes = limits.max_unpacked_bytes;
    options.max_vertices = limits.max_vertices;
    options.max_bones = limits.max_bones;
    options.max_image_side = limits.max_image_side;
    options.max_depth = limits.max_depth;
    options.max_rig_work = limits.max_rig_work;
    options.max_expansion = limits.max_expansion;
    return options;
}

PackOptions pack_options_of(const sinew_load_options& options) {
    PackOptions fetching;
    fetching.entry = text_or_empty(options.entry);
    fetching.fetch_files = options.fetch_files != 0;
    fetching.timeout = std::chrono::milliseconds{options.timeout_ms};
    if (options.on_progress != nullptr) {
        std::stop_source stop;
        fetching.stop_token = stop.get_token();
        fetching.on_progress = [options, stop](const LoadProgress& progress) mutable {
            if (options.on_progress(options.user, progress.bytes_done, progress.bytes_total) == 0) {
                stop.request_stop();
            }
        };
    }
    return fetching;
}

}  // namespace

Load::Load(const char* path, const sinew_load_options* given) : path_(path) {
    const sinew_load_options options = read_struct(given, default_load_options(), "options");
    if (options.bytes != nullptr && options.pack != nullptr) {
        fail(Code::invalid_argument, "options", "it has both bytes and a pack");
    }
    if (options.bytes != nullptr || options.byte_count != 0) {
        bytes_ = bytes_at(options.bytes, options.byte_count, "bytes");
        read_.file_name = text_or_empty(path);
    }
    if (options.pack != nullptr) {
        pack_ = open(options.pack).pack;
    }
    read_.strict = options.strict != 0;
    read_.limits = {options.max_file_bytes, options.max_unpacked_bytes, options.max_vertices,  options.max_bones,
                    options.max_image_side, options.max_depth,          options.max_expansion, options.max_rig_work};
    read_.outside_sources = options.outside_sources != 0;
    read_.metres_per_unit = static_cast<float>(not_negative(options.metres_per_unit, "metres_per_unit"));
    read_.model_name = text_or_empty(options.model_name);
    read_.texture_path = text_or_empty(options.texture_path);
    fetching_ = pack_options_of(options);
    repairs_ = options.repair != 0;
}

std::optional<std::string_view> Load::address() const {
    return bytes_ || pack_ ? std::nullopt : std::optional{text(path_, "path")};
}

std::optional<Pack> Load::holder(Report& report) const {
    if (bytes_ && is_zip(*bytes_)) {
        return report.take(Pack::from_zip({bytes_->begin(), bytes_->end()}, read_));
    }
    return pack_;
}

std::string_view Load::entry() const noexcept { return pack_ ? text_or_empty(path_) : ""; }

Pack Load::pack(Report& report) const {
    if (pack_) {
        fail(Code::invalid_argument, "options", "a pack can't be opened inside another");
    }
    return report.take(bytes_ ? Pack::from_zip({bytes_->begin(), bytes_->end()}, read_)
                              : Pack::open(*address(), read_, fetching_));
}

ModelPtr Load::model(Report& report) const {
    const std::optional<Pack> pack = holder(report);
    const ModelPtr read = report.take(pack     ? pack->load_model(entry(), read_, fetching_)
                                      : bytes_ ? read_model(*bytes_, read_)
                                               : load_model(*address(), read_, fetching_));
    return repairs_ ? report.take(repair_mesh(*read, {.limits = read_.limits})) : read;
}

std::vector<ClipPtr> Load::clips(Report& report) const {
    const std::optional<Pack> pack = holder(report);
    return report.take(pack     ? pack->load_clips(entry(), read_, fetching_)
                       : bytes_ ? read_clips(*bytes_, read_)
                                : load_clips(*address(), read_, fetching_));
}

std::pair<Bytes, ReadOptions> Load::definition(Report& report) const {
    if (bytes_) {
        return {{bytes_->begin(), bytes_->end()}, read_};
    }
    ReadOptions named = read_;
    named.file_name = text(path_, "path");
    Bytes bytes = report.take(detail::guarded(Report{path_}, [&](Report& inner) {
        const std::uint64_t most = read_.limits.max_file_bytes;
        return pack_ ? inner.take(pack_->files().read(path_, most)) : detail::read_file(path_, most);
    }));
    return {std::move(bytes), std::move(named)};
}

}  // namespace sinew::c

using namespace sinew;
using namespace sinew::c;

sinew_status sinew_load_options_init(sinew_load_options* options, uint32_t size) {
    return init_options(options, size, default_load_options());
}

sinew_status sinew_pack_open(const char* path, const sinew_load_options* options, sinew_pack** pack,
                             sinew_report* report) {
    return call(report, [&](Report& warnings) {
        NewHandle made{pack, "pack"};
        made->hold(Load{path, options}.pack(warnings));
        made.deliver();
    });
}

sinew_status sinew_pack_from_files(const sinew_files* files, const sinew_load_options* options, sinew_pack** pack,
                                   sinew_report* report) {
    return call(report, [&](Report& warnings) {
        NewHandle made{pack, "pack"};
        const auto source = make_host_files(read_struct(&required(files, "files"), {}, "files"));
        made->hold(warnings.take(Pack::from_source(source, Load{nullptr, options}.read_options())));
        made.deliver();
    });
}

sinew_status sinew_pack_get_info(const sinew_pack* pack, sinew_pack_info* info, sinew_report* report) {
    return call(report, [&] {
        const auto& held = open(pack);
        write_struct(info, "info",
                     {.size = 0,
                      .model_count = count_of(held.models),
                      .motion_count = count_of(held.motions),
                      .readme_count = count_of(held.readmes),
                      .models = held.models.data(),
                      .motions = held.motions.data(),
                      .readmes = held.readmes.data()});
    });
}

sinew_status sinew_model_load(const char* path, const sinew_load_options* options, sinew_model** model,
                              sinew_report* report) {
    return call(report, [&](Report& warnings) {
        NewHandle made{model, "model"};
        const Load load{path, options};
        made->model = load.model(warnings);
        made->limits = load.read_options().limits;
        made.deliver();
    });
}

sinew_status sinew_model_load_rig(const sinew_model* model, const char* path, const sinew_load_options* options,
                                  sinew_model** rigged, sinew_report* report) {
    return call(report, [&](Report& warnings) {
        NewHandle made{rigged, "rigged"};
        const auto& plain = open(model);
        const auto [bytes, reading] = Load{path, options}.definition(warnings);
        made->model = warnings.take(read_rig(bytes, *plain.model, reading));
        made->limits = plain.limits;
        made.deliver();
    });
}

sinew_status sinew_clips_create(const sinew_model* model, sinew_clips** clips, sinew_report* report) {
    return call(report, [&] {
        NewHandle made{clips, "clips"};
        if (model != nullptr) {
            made->replace(ClipLibrary{model_of(model).clips()});
        }
        made.deliver();
    });
}

sinew_status sinew_clips_load(sinew_clips* clips, const char* path, const char* prefix,
                              const sinew_load_options* options, sinew_report* report) {
    return call(report, [&](Report& warnings) {
        auto& held = open(clips);
        ClipLibrary library = held.library;
        library.add(Load{path, options}.clips(warnings), text_or_empty(prefix));
        held.replace(std::move(library));
    });
}

sinew_status sinew_clips_add_event(sinew_clips* clips, const char* clip, float seconds, const char* name,
                                   const char* value, sinew_report* report) {
    return call(report, [&](Report& warnings) {
        auto& held = open(clips);
        ClipBuilder builder = detail::require_clip(held.library, text(clip, "clip"), {})->edit();
        Event& event = builder.events.emplace_back();
        event.time = static_cast<float>(not_negative(seconds, "seconds"));
        event.name = text(name, "name");
        event.value = text_or_empty(value);
        ClipLibrary library = held.library;
        library.set(clip, warnings.take(std::move(builder).build()));
        held.replace(std::move(library));
    });
}

sinew_status sinew_clips_count(const sinew_clips* clips, uint32_t* count, sinew_report* report) {
    return call(report, [&] { required(count, "count") = count_of(open(clips).names); });
}

sinew_status sinew_clips_get_info(const sinew_clips* clips, uint32_t index, sinew_clip_info* info,
                                  sinew_report* report) {
    return call(report, [&] {
        const auto& held = open(clips);
        const std::string_view name = item_of(held.names, index, "clips");
        const ClipPtr clip = held.library.find(name);
        const auto playback = std::ranges::find(playbacks, std::optional{clip->playback()}) - playbacks.begin();
        write_struct(
            info, "info",
            {.size = 0, .playback = static_cast<int32_t>(playback), .duration = clip->duration(), .name = name.data()});
    });
}

sinew_status sinew_machine_load(const char* path, const sinew_clips* clips, const sinew_load_options* options,
                                sinew_machine** machine, sinew_report* report) {
    return call(report, [&](Report& warnings) {
        NewHandle made{machine, "machine"};
        const ClipLibrary& library = open(clips).library;
        const auto [bytes, reading] = Load{path, options}.definition(warnings);
        made->machine = warnings.take(read_state_machine(bytes, library, reading));
        made.deliver();
    });
}
