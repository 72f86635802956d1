#include "tools/sinew/outputs.hpp"

#include "readers/io/files.hpp"
#include "readers/io/native_path.hpp"
#include "tools/sinew/allowance.hpp"
#include "tools/sinew/json_writer.hpp"
#include "tools/sinew/outfits.hpp"
#include "tools/sinew/render.hpp"
#include "tools/sinew/system.hpp"

#include <sinew/readers/baked/baked.hpp>
#include <sinew/readers/io/folder_source.hpp>

namespace sinew::cli {
namespace {

using detail::concat;
using detail::quote;

/// The subject with its images and terms, and with every clip of each motion after its own.
ModelPtr open_whole(const Subject& subject, const Arguments& arguments) {
    const std::vector<std::string_view> motions = arguments.texts(motion_option);
    const std::optional<Retargeting> retargeting = Retargeting::of(arguments);
    if (retargeting && motions.empty()) {
        throw UsageError{concat("retargeting needs ", motion_option.name)};
    }
    OpenOptions options = open_options(arguments);
    options.with_textures = true;
    const ModelPtr model =
        take(subject.outfit != nullptr ? try_outfit(*subject.outfit, options) : open_model(subject.address, options));
    for (const ClipPtr& clip : model->clips()) {
        warn_of_mismatch(Binding{*model, clip}, subject.address);
    }
    ModelBuilder whole = model->edit();
    for (const std::string_view motion : motions) {
        for (const ClipPtr& given : take(open_clips(motion))) {
            const ClipPtr clip = retargeting ? take(retargeting->apply(given, motion, model, subject.address)) : given;
            warn_of_mismatch(Binding{*model, clip}, motion);
            whole.clips.push_back(clip);
        }
    }
    return take(std::move(whole).build(allowed().limits));
}

/// Opening a model brings only the textures that it draws with. A loose file's others lie in its folder.
std::optional<FolderSource> folder_of(const Subject& subject) {
    std::error_code ignored;
    const bool is_loose = subject.outfit == nullptr && !is_outfit_file(subject.address) &&
                          !detail::ascii_lower(subject.address).ends_with(".zip") &&
                          std::filesystem::is_regular_file(detail::native_path(subject.address), ignored);
    return is_loose ? std::optional{FolderSource{detail::parent_folder(subject.address)}} : std::nullopt;
}

void print_output(std::string_view path, const Arguments& arguments) {
    if (arguments.has(json_option)) {
        JsonWriter json;
        json.object([&] { json.key("output").value(path); });
    }
}

void save_as_sinew(const Subject& subject, std::string_view path, const Arguments& arguments) {
    const ModelPtr model = open_whole(subject, arguments);
    const std::optional<FolderSource> folder = folder_of(subject);
    const HeldSignals held;
    std::ignore = take(save_baked(path, *model,
                                  {.textures_outside = arguments.has(textures_outside_option),
                                   .deflate = arguments.has(deflate_option),
                                   .files = folder ? &*folder : nullptr,
                                   .limits = allowed().limits}));
    print_output(path, arguments);
}

void save_as_gltf(const Subject& subject, std::string_view path, const Arguments& arguments) {
    const BakeKeysOptions options = bake_keys_options(arguments);
    const std::optional<FolderSource> folder = folder_of(subject);
    write_gltf_file(path, open_whole(subject, arguments), options, folder ? &*folder : nullptr);
    print_output(path, arguments);
}

void draw(const Subject& subject, std::string_view /*path*/, const Arguments& arguments) {
    write_picture(Selection{arguments, subject.address, subject.outfit}, arguments);
}

constexpr std::array sinew_options = join_options(model_file_options, sinew_file_options);
constexpr std::array gltf_options = join_options(model_file_options, gltf_file_options, std::array{physics_option});

constexpr std::array outputs{
    Output{.extension = ".glb", .options = gltf_options, .write = save_as_gltf},
    Output{.extension = ".gltf", .options = gltf_options, .write = save_as_gltf},
    Output{.extension = ".png", .is_picture = true, .options = picture_options, .write = draw},
    Output{.extension = ".sinew", .options = sinew_options, .write = save_as_sinew},
};

void refuse_options_of_others(const Output& chosen, const Arguments& arguments) {
    for (const Output& other : outputs) {
        for (const Option& option : other.options) {
            const bool is_taken = option.name == output_option.name ||
                                  std::any_of(chosen.options.begin(), chosen.options.end(),
                                              [&](const Option& own) { return own.name == option.name; });
            if (!is_taken && arguments.has(option)) {
                throw UsageError{concat(option.name, " is for ", other.extension, ", not for ", chosen.extension)};
            }
        }
    }
}

}  // namespace

const Output& find_output(std::string_view path, Outputs among, const Arguments& arguments) {
    std::string known;
    for (const Output& output : outputs) {
        if (output.is_picture && among == Outputs::models) {
            continue;
        }
        if (detail::ascii_lower(path).ends_with(output.extension)) {
            refuse_options_of_others(output, arguments);
            return output;
        }
        known += concat(known.empty() ? "" : ", ", output.extension);
    }
    throw UsageError{concat("can't write ", quote(path), "; the extension must be one of: ", known)};
}

}  // namespace sinew::cli
