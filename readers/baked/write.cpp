#include "readers/baked/container.hpp"
#include "readers/baked/encoding.hpp"
#include "readers/baked/textures.hpp"
#include "readers/io/files.hpp"
#include "readers/io/output_file.hpp"

#include <sinew/readers/baked/baked.hpp>

#include <unordered_map>

namespace sinew::detail::baked {
namespace {

/// Images or formulas, each once, in the order of their first use.
struct SharedEntries {
    std::unordered_map<const void*, SharedIndex> indices{};
    Bytes encoded{};
};

/// Turns the parts of a model into sections.
class Encoder {
public:
    [[nodiscard]] std::vector<NewSection> write_model(const ModelBuilder& parts) {
        std::vector<NewSection> sections;
        for_each_section(parts, [&](std::string_view tag, const auto& part) {
            sections.push_back({tag, encode(part)});
        });
        sections.push_back({formulas_tag, encode(formulas_)});
        sections.push_back({images_tag, encode(images_)});
        return sections;
    }

private:
    /// The bytes of a value, apart from whatever is being written.
    template <class T>
    Bytes encode(const T& value) {
        Bytes outer = std::exchange(output_, {});
        write(value);
        return std::exchange(output_, std::move(outer));
    }

    void append(std::span<const std::byte> bytes) { output_.insert(output_.end(), bytes.begin(), bytes.end()); }

    void write_count(std::size_t count) {
        if (count > std::numeric_limits<Count>::max()) {
            fail(Code::unsupported, {}, concat("a list of ", count, " items is too long for a .sinew file"));
        }
        write(static_cast<Count>(count));
    }

    template <class T>
    void write(const T& value) {
        if constexpr (is_plain<T>) {
            append(std::as_bytes(std::span{&value, 1}));
        } else {
            std::apply([this](const auto&... field) { (this->write(field), ...); }, fields(value));
        }
    }

    template <class Item>
    void write(const std::vector<Item>& list) {
        write_count(list.size());
        if constexpr (is_plain<Item>) {
            append(std::as_bytes(std::span{list}));
        } else {
            for (const Item& item : list) {
                write(item);
            }
        }
    }

    template <class T>
    void write(const std::optional<T>& value) {
        write(value.has_value());
        if (value) {
            write(*value);
        }
    }

    void write(bool value) { write(static_cast<std::uint8_t>(value)); }

    void write(const std::string& text) {
        write_count(text.size());
        append(std::as_bytes(std::span{text}));
    }

    void write(const ImagePtr& image) { write(image ? share(images_, *image) : SharedIndex{}); }
    /// Callees get their places first. This goes no deeper than `max_formula_calls`.
    void write(const FormulaPtr& formula) { write(formula ? share(formulas_, formula->steps()) : SharedIndex{}); }

    template <class T>
    SharedIndex share(SharedEntries& entries, const T& value) {
        if (!entries.indices.contains(&value)) {
            const Bytes bytes = encode(value);
            entries.encoded.insert(entries.encoded.end(), bytes.begin(), bytes.end());
            entries.indices.emplace(&value, SharedIndex{entries.indices.size()});
        }
        return entries.indices.at(&value);
    }

    void write(const SharedEntries& entries) {
        write_count(entries.indices.size());
        append(entries.encoded);
    }

    void write(const InfluenceTable& table) { write(table.packed()); }

    void write(const ChannelSource& source) {
        static_assert(std::variant_size_v<ChannelSource> == 3, "a curve, keyframes, or a sampler, which is refused");
        if (const Curve* curve = std::get_if<Curve>(&source)) {
            write(SourceKind::curve);
            write(*curve);
        } else {
            write(SourceKind::keyframes);
            write(std::get<Keyframes>(source));
        }
    }

    void write(const ClipPtr& clip) {
        for (std::size_t index = 0; index < clip->channels().size(); ++index) {
            const Channel& channel = clip->channels()[index];
            if (std::holds_alternative<std::shared_ptr<const Sampler>>(channel.source)) {
                fail(Code::unsupported,
                     concat("clip ", quote(clip->name()), ", ", item_place("channel", index, channel.target.name)),
                     "its values come from a host's Sampler, which no file can hold; give it a curve");
            }
        }
        write(clip->edit());
    }

    Bytes output_;
    SharedEntries images_;
    SharedEntries formulas_;
};

}  // namespace
}  // namespace sinew::detail::baked

namespace sinew {

using detail::Report;

Result<Bytes> write_baked(const Model& model, const BakedOptions& options) {
    return detail::guarded(Report{}, [&](Report& report) {
        ModelBuilder parts = model.edit();
        detail::baked::place_textures(parts.textures, options, report);
        return detail::baked::join_file(detail::baked::Encoder{}.write_model(parts), options.deflate);
    });
}

Status save_baked(std::string_view path, const Model& model, const BakedOptions& options) {
    return detail::guarded(Report{path}, [&](Report& report) {
        const Bytes bytes = report.take(write_baked(model, options));
        if (options.textures_outside) {
            detail::baked::check_outside_textures(model.textures(), detail::parent_folder(path), options.limits,
                                                  report);
        }
        detail::write_file(path, bytes);
        return Done{};
    });
}

}  // namespace sinew
