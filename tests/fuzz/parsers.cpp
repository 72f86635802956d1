#include "tests/fuzz/parsers.hpp"

#include "tests/fuzz/checks.hpp"
#include "tests/fuzz/stock.hpp"

#include <sinew/readers/baked/baked.hpp>
#include <sinew/readers/blockbench/bbmodel.hpp>
#include <sinew/readers/blockbench/bedrock.hpp>
#include <sinew/readers/blockbench/molang.hpp>
#include <sinew/readers/definitions/outfit.hpp>
#include <sinew/readers/definitions/rig.hpp>
#include <sinew/readers/definitions/state_machine.hpp>
#include <sinew/readers/gltf/gltf.hpp>
#include <sinew/readers/io/image_decoder.hpp>
#include <sinew/readers/io/memory_source.hpp>
#include <sinew/readers/io/zip_source.hpp>
#include <sinew/readers/load.hpp>
#include <sinew/readers/mmd/pmd.hpp>
#include <sinew/readers/mmd/pmx.hpp>
#include <sinew/readers/mmd/vmd.hpp>
#include <sinew/readers/mmd/vpd.hpp>
#include <sinew/readers/pack.hpp>
#include <sinew/runtime/instance.hpp>

#include <array>

namespace sinew::fuzz {
namespace {

using TrialPtr = std::unique_ptr<Trial>;
constexpr std::string_view next_file = "\n=== ";

Bytes copy_of(std::string_view text) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span{text});
    return {bytes.begin(), bytes.end()};
}

struct Input {
    Input(std::string_view text, bool has_neighbours) {
        std::size_t end = has_neighbours ? text.find(next_file) : std::string_view::npos;
        bytes = copy_of(text.substr(0, end));
        options.file_name = "pig.geo.json";
        options.limits = small_limits;
        options.files = &files;
        if (!has_neighbours) {
            return;
        }
        options.hit_shape_names = {"b*"};
        static const std::string png = flipbook_png();
        for (const char* path : {"pig.png", "minecraft/textures/fire.png"}) {
            required(files.add(path, copy_of(png)), "a file can be added");
        }
        while (end != std::string_view::npos) {
            text.remove_prefix(end + next_file.size());
            end = text.find(next_file);
            const std::string_view file = text.substr(0, end);
            const std::size_t line_end = file.find('\n');
            is_good(files.add(file.substr(0, line_end), copy_of(file.substr(line_end + 1))));
        }
    }

    Bytes bytes;
    MemorySource files;
    ReadOptions options;
};

/// `read` takes bytes and options.
template <class Read, class Use>
TrialPtr trial(std::string_view text, const Read& read, Use use, bool has_neighbours = false) {
    const auto input = std::make_shared<const Input>(text, has_neighbours);
    return make_trial([input, read = read] { return read(input->bytes, input->options); }, std::move(use));
}

void use_model(const ModelPtr& model, Variety variety) { exercise(model, variety); }
void use_motion(const ClipPtr& clip, Variety variety) { exercise({clip}, *stock().doll, variety); }

template <auto Read>
TrialPtr model_trial(std::string_view text) {
    return trial(text, Read, use_model);
}

template <auto Read>
TrialPtr motion_trial(std::string_view text) {
    return trial(text, Read, use_motion);
}

TrialPtr gltf_trial(std::string_view text) { return trial(text, read_gltf, use_model, true); }

/// Goes by content, so it also tries the recognition of every other format.
TrialPtr blockbench_trial(std::string_view text) {
    if (is_bedrock_animation(copy_of(text))) {
        const auto use = [](const std::vector<ClipPtr>& clips, Variety variety) {
            exercise(clips, *stock().blocks, variety);
        };
        return trial(text, read_clips, use);
    }
    return trial(text, read_model, use_model, true);
}

/// What follows the line that starts with `===` is the placeholders.
TrialPtr molang_trial(std::string_view text) {
    const std::size_t end = std::min(text.find(next_file), text.size());
    const MolangOptions options{std::string{text.substr(std::min(end + next_file.size(), text.size()))}, 1.0,
                                small_limits};
    const auto read = [options](const Bytes& bytes, const ReadOptions&) {
        return compile_molang({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, options);
    };
    return trial(text.substr(0, end), read,
                 [](const FormulaPtr& formula, Variety variety) { exercise(formula, variety); });
}

void read_every_file(const ZipSource& zip) {
    for (const NameEncoding encoding : zip.possible_encodings()) {
        const ZipSource decoded = zip.with_encoding(encoding);
        for (const std::string& path : decoded.list()) {
            require(decoded.contains(path), "a listed file is there", path);
            is_good(decoded.read(path, small_limits.max_file_bytes));
        }
    }
}

TrialPtr zip_trial(std::string_view text) {
    const auto read = [archive = std::make_shared<Bytes>(copy_of(text))](const Bytes&, const ReadOptions& options) {
        return Pack::from_zip(std::move(*archive), options);
    };
    const auto use = [text = std::string{text}](const Pack& pack, Variety variety) {
        read_every_file(required(ZipSource::open(copy_of(text), small_limits), "a pack's zip opens"));
        const ReadOptions options{.limits = small_limits};
        const std::size_t count = pack.models().size();
        const std::string entry = count > 1 ? pack.models()[variety.value_or(0) % count] : "";
        const Result<ModelPtr> model = pack.load_model(entry, options, {.missing_textures = MissingTextures::warn});
        const Result<std::vector<ClipPtr>> clips = pack.load_clips({}, options);
        const bool has_clips = is_good(clips);
        if (is_good(model)) {
            exercise(has_clips ? *clips : (*model)->clips(), **model, variety);
        }
    };
    return trial({}, read, use);
}

TrialPtr image_trial(std::string_view text) {
    const auto read = [](const Bytes& bytes, const ReadOptions& options) {
        return image_decoder()->decode(bytes, options.limits);
    };
    return trial(text, read, [bytes = copy_of(text)](const Image& image, Variety) { exercise(image, bytes); });
}

TrialPtr saved_state_trial(std::string_view text) {
    const auto instance = std::make_shared<Instance>(running_instance());
    const auto read = [instance](const Bytes& bytes, const ReadOptions&) {
        return instance->animator().restore(bytes);
    };
    return trial(text, read, [instance](Done, Variety) { exercise(*instance); });
}

TrialPtr definition_trial(std::string_view text) {
    const Stock& known = stock();
    if (text.find("state_machine") != std::string_view::npos) {
        const auto read = [&known](const Bytes& bytes, const ReadOptions& options) {
            return read_state_machine(bytes, known.clips, options);
        };
        return trial(text, read, [](const StateMachinePtr& machine, Variety) { exercise(machine); });
    }
    if (is_outfit(copy_of(text))) {
        return trial(text, read_outfit, [](const Outfit& outfit, Variety variety) { exercise(outfit, variety); });
    }
    const auto read = [&known](const Bytes& bytes, const ReadOptions& options) {
        return read_rig(bytes, *known.figure, options);
    };
    return trial(text, read, use_model);
}

constexpr std::array all_parsers{
    Parser{"pmx", pmx_seeds, change_plain, model_trial<read_pmx>},
    Parser{"pmd", pmd_seeds, change_plain, model_trial<read_pmd>},
    Parser{"vmd", vmd_seeds, change_plain, motion_trial<read_vmd>},
    Parser{"vpd", vpd_seeds, change_plain, motion_trial<read_vpd>},
    Parser{"gltf", gltf_seeds, change_glb, gltf_trial},
    Parser{"vrm", vrm_seeds, change_glb, gltf_trial},
    Parser{"blockbench", blockbench_seeds, change_plain, blockbench_trial},
    Parser{"molang", molang_seeds, change_plain, molang_trial},
    Parser{"lz", lz_seeds, change_lz, model_trial<read_bbmodel>},
    Parser{"zip", zip_seeds, change_zip, zip_trial},
    Parser{"dds", image_seeds, change_plain, image_trial},
    Parser{"sinew", baked_seeds, change_baked, model_trial<read_baked>},
    Parser{"state", saved_state_seeds, change_saved_state, saved_state_trial},
    Parser{"definitions", definition_seeds, change_plain, definition_trial},
};

}  // namespace

bool Parser::run(std::string_view input, Variety variety) const {
    const TrialPtr made = prepare(input);
    made->read();
    return made->check(variety);
}

std::span<const Parser> parsers() { return all_parsers; }

}  // namespace sinew::fuzz
