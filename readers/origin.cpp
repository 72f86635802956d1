#include "readers/origin.hpp"

#include "readers/archive_limits.hpp"
#include "readers/formats.hpp"
#include "readers/io/text_decoding.hpp"
#include "readers/pack_files.hpp"
#include "readers/resource_pack.hpp"

#include <sinew/readers/textures.hpp>

#include <algorithm>
#include <set>

namespace sinew::detail {
namespace {

bool means_absent(const Diagnostic& error) noexcept {
    return error.code == Code::file_not_found || error.code == Code::path_refused;
}

/// Runs `work` so that its errors and warnings name the origin's file.
template <class Work>
auto on_behalf_of(const Origin& origin, LoadSession& session, Report& outer, const Work& work) {
    const ArchiveLimits archive{session.options().limits, origin.archive_size};
    auto result = guarded(Report{origin.name, session.options().strict}, [&](Report& report) {
        ReadOptions options = session.options();
        options.limits = archive.limits();
        options.file_name = origin.name;
        options.files = origin.files;
        auto value = work(options, report);
        session.check_running();
        return value;
    });
    if (!result) {
        throw Failure{archive.corrected(result.error())};
    }
    return outer.take(std::move(result));
}

ModelPtr without_own_lighting(const Model& model, const Limits& limits, Report& report) {
    ModelBuilder builder = model.edit();
    for (Material& material : builder.materials) {
        material.toon.ramp = {};
        material.toon.stock_ramp = 0;
        material.toon.sphere_map = {};
    }
    return report.take(std::move(builder).build(limits));
}

/// Brings the files that belong to a model, or only checks that they are there.
class Completion {
public:
    Completion(const Origin& origin, const PackFiles& files, LoadSession& session, Report& report) noexcept
        : origin_(origin), files_(files), session_(session), report_(report) {}

    /// Reports the absent textures that have not been asked for, without reading any.
    void check(const Model& model) {
        std::set<std::string_view> drawn;
        for (const TextureIndex index : report_.take(find_drawn_textures(model))) {
            drawn.insert(model.textures()[index].path);
        }
        for (const std::string& path : report_.take(find_missing_textures(model, files_))) {
            report_missing(path, {.cause = "it is not among the model's files"}, drawn.contains(path));
        }
    }

    [[nodiscard]] ModelPtr fetch(const Model& model) {
        std::vector<TextureIndex> wanted = report_.take(find_drawn_textures(model));
        ModelBuilder builder = model.edit();
        std::erase_if(wanted, [&](TextureIndex index) {
            return builder.textures[index].bytes || builder.textures[index].path.empty();
        });
        std::set<std::string> distinct;
        for (const TextureIndex index : wanted) {
            distinct.insert(spelling_free(origin_.folder + builder.textures[index].path));
        }
        session_.expect(distinct.size() + (origin_.terms.empty() ? 0 : 1));
        for (const TextureIndex index : wanted) {
            fetch_texture(builder.textures[index]);
        }
        if (!origin_.terms.empty()) {
            fetch_terms(builder.metadata);
        }
        return report_.take(std::move(builder).build(session_.options().limits));
    }

private:
    [[nodiscard]] bool must_be_whole() const noexcept {
        const bool may_lack_some = origin_.kind == Origin::Kind::own_path || origin_.borrows_textures;
        const MissingTextures usual = may_lack_some ? MissingTextures::warn : MissingTextures::fail;
        return session_.pack_options().missing_textures.value_or(usual) == MissingTextures::fail;
    }

    void report_missing(const std::string& path, Diagnostic error, bool is_drawn) {
        if (!reported_.insert(path).second) {
            return;
        }
        if (const auto& tell = session_.pack_options().on_missing_texture) {
            tell(path);
        }
        error.code = Code::missing_texture;
        error.place = concat("texture ", quote(path));
        if (is_drawn && must_be_whole()) {
            throw Failure{std::move(error)};
        }
        report_.warn(error.code, std::move(error.place), std::move(error.cause));
    }

    void fetch_texture(Texture& texture) {
        Result<PackFiles::Shared> bytes = files_.fetch(texture.path);
        if (!bytes &&
            (means_absent(bytes.error()) || (bytes.error().code == Code::file_unreadable && !must_be_whole()))) {
            report_missing(texture.path, bytes.error(), true);
        } else {
            texture.bytes = report_.take(std::move(bytes));
        }
    }

    void fetch_terms(Metadata& metadata) {
        Result<PackFiles::Shared> bytes = PackFiles{*origin_.files, origin_.root, {}, session_}.fetch(origin_.terms);
        if (!bytes && means_absent(bytes.error()) && origin_.kind == Origin::Kind::url) {
            return;  // Nothing promised that there are any.
        }
        // Some servers refuse a file that they lack, rather than saying so.
        const bool is_optional = !must_be_whole() || origin_.kind == Origin::Kind::url;
        if (!bytes && is_optional && (means_absent(bytes.error()) || bytes.error().code == Code::file_unreadable)) {
            report_.warn(bytes.error().code, concat("terms ", quote(origin_.terms)), bytes.error().cause);
            return;
        }
        const PackFiles::Shared file = report_.take(std::move(bytes));
        if (*file == metadata.terms_bytes) {
            return;  // A baked model has them already.
        }
        metadata.terms_bytes = *file;
        const std::string own = std::exchange(metadata.terms, decode_unknown_text(metadata.terms_bytes));
        if (metadata.terms.find(own) == std::string::npos) {
            metadata.terms += concat(metadata.terms.empty() ? "" : "\n\n", own);
        }
    }

    const Origin& origin_;
    const PackFiles& files_;
    LoadSession& session_;
    Report& report_;
    std::set<std::string> reported_;
};

}  // namespace

ModelPtr model_at(const Origin& given, LoadSession& session, Report& report) {
    const std::optional<ResourcePack> resource_pack = find_resource_pack(given, session.options());
    const Origin& origin = resource_pack ? resource_pack->origin : given;
    return on_behalf_of(origin, session, report, [&](ReadOptions& options, Report& inner) {
        if (origin.files == nullptr) {
            return parse_model(origin.bytes, options, inner);
        }
        const bool is_own_path = origin.kind == Origin::Kind::own_path;
        const bool fetches = session.pack_options().fetch_files.value_or(!is_own_path);
        const PackFiles files{*origin.files, origin.root, origin.folder, session};
        // Sharing what the reader opens costs a copy, which is of no use if nothing else is read.
        options.files = is_own_path && !fetches ? origin.files : &files;
        ModelPtr model = parse_model(origin.bytes, options, inner);
        if (session.pack_options().host_lighting) {
            model = without_own_lighting(*model, options.limits, inner);
        }
        Completion completion{origin, files, session, inner};
        if (fetches) {
            model = completion.fetch(*model);
        }
        completion.check(*model);
        return model;
    });
}

std::vector<ClipPtr> clips_at(const Origin& given, LoadSession& session, Report& report) {
    const std::optional<ResourcePack> resource_pack = find_resource_pack(given, session.options());
    const Origin& origin = resource_pack ? resource_pack->origin : given;
    return on_behalf_of(origin, session, report, [&](ReadOptions& options, Report& inner) {
        if (origin.kind == Origin::Kind::own_path) {
            return parse_clips(origin.bytes, options, inner);
        }
        const PackFiles files{*origin.files, origin.root, origin.folder, session};
        options.files = &files;
        return parse_clips(origin.bytes, options, inner);
    });
}

}  // namespace sinew::detail
