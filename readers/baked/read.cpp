#include "readers/baked/container.hpp"
#include "readers/baked/encoding.hpp"
#include "readers/io/files.hpp"
#include "src/report.hpp"

#include <sinew/readers/baked/baked.hpp>

#include <algorithm>

namespace sinew::detail::baked {
namespace {

/// Turns sections into the parts of a model. It checks what is needed to read on; the builders check the rest.
class Decoder {
public:
    Decoder(StoredSections sections, std::size_t file_size, const Limits& limits, Report& report)
        : sections_(std::move(sections)), limits_(limits), budget_(limits, file_size), report_(report) {}

    [[nodiscard]] ModelBuilder read_model() {
        read_section(images_tag, [&] { read_images(); });
        read_section(formulas_tag, [&] { read_formulas(); });
        ModelBuilder parts;
        for_each_section(parts, [&](std::string_view tag, auto& part) { read_section(tag, [&] { read(part); }); });
        return parts;
    }

private:
    void read_section(std::string_view tag, const auto& read_content) {
        place_ = section_place(tag);
        const auto found = sections_.find(tag);
        if (found == sections_.end()) {
            fail(Code::malformed, place_, "the file lacks it");
        }
        cursor_ = ByteCursor{found->second.open(inflated_, budget_, place_)};
        cursor_.enter(place_.c_str());
        read_content();
        if (cursor_.remaining() > 0) {
            cursor_.reject(0, Code::malformed, concat(cursor_.remaining(), " bytes follow its content"));
        }
    }

    void read_images() {
        std::vector<Bytes> images;
        read(images);
        claim(images.size() * 2 * sizeof(Bytes));
        for (Bytes& image : images) {
            images_.push_back(std::make_shared<const Bytes>(std::move(image)));
        }
    }

    /// Each can call only those before it, so calls can't loop.
    void read_formulas() {
        for (std::size_t left = read_count<FormulaBuilder>(); left > 0; --left) {
            claim(sizeof(Formula));
            FormulaBuilder formula;
            read(formula);
            Result<FormulaPtr> built = std::move(formula).build();
            if (!built) {
                fail(built.error().code, item_place("formula", formulas_.size()), built.error().message());
            }
            formulas_.push_back(*std::move(built));
        }
    }

    void claim(std::uint64_t bytes) {
        budget_.claim(bytes, [this] { return place_; });
    }

    /// The length of a list that both the section and the limits have room for.
    template <class Item>
    std::size_t read_count() {
        const std::size_t count = cursor_.read_count(least_size<Item>, "items");
        if constexpr (std::same_as<Item, Bone>) {
            check_limit(count, limits_.max_bones, "bones", "max_bones", place_);
        } else if constexpr (std::same_as<Item, glm::vec3>) {  // Only the vertex pool has such lists.
            check_limit(count, limits_.max_vertices, "vertices", "max_vertices", place_);
        }
        claim(std::uint64_t{count} * sizeof(Item));
        return count;
    }

    template <class T>
    void read(T& value) {
        if constexpr (is_plain<T>) {
            value = cursor_.read<T>();
        } else {
            std::apply([this](auto&... field) { (this->read(field), ...); }, fields(value));
        }
    }

    template <class Item>
    void read(std::vector<Item>& list) {
        list.resize(read_count<Item>());
        if constexpr (is_plain<Item>) {
            const std::span<const std::byte> bytes = cursor_.take(list.size() * sizeof(Item));
            std::copy(bytes.begin(), bytes.end(), std::as_writable_bytes(std::span{list}).begin());
        } else {
            for (Item& item : list) {
                read(item);
            }
        }
    }

    template <class T>
    void read(std::optional<T>& value) {
        if (read_flag()) {
            read(value.emplace());
        }
    }

    bool read_flag() {
        const auto flag = cursor_.read<std::uint8_t>();
        if (flag > 1) {
            cursor_.reject(sizeof(flag), Code::malformed, concat("a flag is ", flag, ", not 0 or 1"));
        }
        return flag == 1;
    }

    void read(bool& value) { value = read_flag(); }
    void read(std::string& text) { text = as_text(cursor_.take(read_count<std::byte>())); }
    void read(ImagePtr& image) { image = read_shared(images_, "image"); }
    void read(FormulaPtr& formula) { formula = read_shared(formulas_, "formula"); }

    template <class Pointer>
    Pointer read_shared(const std::vector<Pointer>& entries, std::string_view kind) {
        const auto index = cursor_.read<SharedIndex>();
        if (index.valid() && index >= entries.size()) {
            cursor_.reject(sizeof(index), Code::invalid_index,
                           concat("it names ", kind, ' ', index, ", but only ", entries.size(), " come before"));
        }
        return index.valid() ? entries[index] : nullptr;
    }

    void read(InfluenceTable& table) {
        InfluenceTable::Packed packed;
        read(packed);
        table = InfluenceTable{std::move(packed)};
    }

    void read(ChannelSource& source) {
        const auto kind = cursor_.read<SourceKind>();
        switch (kind) {
            case SourceKind::curve: read(source.emplace<Curve>()); return;
            case SourceKind::keyframes: read(source.emplace<Keyframes>()); return;
        }
        cursor_.reject(sizeof(kind), Code::malformed,
                       concat("there is no channel source of kind ", static_cast<unsigned>(kind)));
    }

    void read(ClipPtr& clip) {
        claim(sizeof(Clip));
        ClipBuilder parts;
        read(parts);
        clip = report_.take(std::move(parts).build());
    }

    StoredSections sections_;
    const Limits& limits_;
    Budget budget_;
    Report& report_;
    std::vector<ImagePtr> images_;
    std::vector<FormulaPtr> formulas_;
    // Of the section being read.
    std::string place_;
    Bytes inflated_;
    ByteCursor cursor_{{}};
};

/// A later release's sections are skipped with a warning if they allow it, and otherwise refused.
void check_unknown_sections(StoredSections sections, Report& report) {
    const ModelBuilder any_model;
    for_each_section(any_model, [&](std::string_view tag, const auto& /*part*/) { sections.erase(tag); });
    sections.erase(images_tag);
    sections.erase(formulas_tag);
    for (const auto& [tag, section] : sections) {
        const std::string place = section_place(tag);
        section.verify(place);
        if (!section.is_optional()) {
            fail(Code::unsupported, place, "the model needs it, and only a newer Sinew reads it");
        }
        report.warn(Code::unsupported, place, "it is left out, as only a newer Sinew reads it");
    }
}

ModelBuilder read_parts(std::span<const std::byte> file, const Limits& limits, Report& report) {
    check_limit(file.size(), limits.max_file_bytes, "bytes", "max_file_bytes");
    StoredSections sections = split_file(file);
    check_unknown_sections(sections, report);
    return Decoder{std::move(sections), file.size(), limits, report}.read_model();
}

}  // namespace
}  // namespace sinew::detail::baked

namespace sinew {

using detail::Report;

Result<ModelPtr> read_baked(std::span<const std::byte> bytes, const ReadOptions& options) {
    return detail::guarded(Report{options.file_name, options.strict}, [&](Report& report) {
        return report.take(detail::baked::read_parts(bytes, options.limits, report).build(options.limits));
    });
}

Result<ModelPtr> load_baked(std::string_view path, const ReadOptions& options) {
    const std::string_view name = options.file_name.empty() ? path : options.file_name;
    return detail::guarded(Report{name, options.strict}, [&](Report& report) {
        const Limits& limits = options.limits;
        // The file's bytes are freed before the builder needs memory.
        ModelBuilder parts = detail::baked::read_parts(detail::read_file(path, limits.max_file_bytes), limits, report);
        return report.take(std::move(parts).build(limits));
    });
}

}  // namespace sinew
