#pragma once

#include "src/report.hpp"

#include <sinew/core/model.hpp>

namespace sinew::detail::gltf_export {

/// Gathers what a file approximates or leaves out, to warn once of each kind.
class Losses {
public:
    /// Items with one `cause`, which must outlive this, are of one kind.
    void note(std::string place, std::string_view cause, Code code = Code::unsupported);

    /// Notes each item for which `is_lost` holds.
    template <class Item, class Predicate>
    void note_each(std::string_view noun, const std::vector<Item>& items, const Predicate& is_lost,
                   std::string_view cause) {
        for (std::size_t index = 0; index < items.size(); ++index) {
            if (is_lost(items[index])) {
                note(item_place(noun, index, items[index].name), cause);
            }
        }
    }

    void warn(Report& report) const;

private:
    struct Kind {
        std::string_view cause{};
        Code code = Code::unsupported;
        std::string first_place{};
        std::size_t others = 0;
    };

    std::vector<Kind> kinds_;
};

/// Notes the parts of a model for which glTF has no place.
void note_unwritten(const Model& model, Losses& losses);

}  // namespace sinew::detail::gltf_export
