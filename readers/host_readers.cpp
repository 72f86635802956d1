#include "readers/host_readers.hpp"

#include <algorithm>

namespace sinew::detail {

const FormatReader* find_host_reader(std::span<const std::byte> bytes, const ReadOptions& options) {
    for (const FormatReader* reader : options.readers) {
        if (reader == nullptr) {
            fail(Code::invalid_argument, {}, "one of ReadOptions::readers is null");
        }
        if (reader->matches(bytes)) {
            return reader;
        }
    }
    return nullptr;
}

FileContents read_with(const FormatReader& reader, std::span<const std::byte> bytes, const ReadOptions& options,
                       Report& report) {
    check_limit(bytes.size(), options.limits.max_file_bytes, "bytes in the file", "max_file_bytes");
    FileContents contents = report.take(reader.read(bytes, options));
    if (std::find(contents.clips.begin(), contents.clips.end(), nullptr) != contents.clips.end()) {
        fail(Code::host_failure, {}, concat("the ", reader.name(), " reader returned a null clip"));
    }
    if (!contents.model && contents.clips.empty()) {
        fail(Code::unknown_format, {}, concat("this ", reader.name(), " file holds neither a model nor a clip"));
    }
    if (!contents.model || contents.clips.empty()) {
        return contents;
    }
    ModelBuilder model = contents.model->edit();
    model.clips.insert(model.clips.end(), contents.clips.begin(), contents.clips.end());
    return {.model = report.take(std::move(model).build(options.limits))};
}

}  // namespace sinew::detail
