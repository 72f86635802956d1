sinew_add_library(io
    SOURCES budget.cpp byte_cursor.cpp data_url.cpp files.cpp folder_source.cpp footprint.cpp memory_source.cpp
        model_path.cpp output_file.cpp path_map.cpp text_decoding.cpp text_guessing.cpp url_source.cpp url_text.cpp
        zip_entries.cpp zip_source.cpp
    PUBLIC sinew::core
    PRIVATE Iconv::Iconv ZLIB::ZLIB)

sinew_add_library(image
    SOURCES dds.cpp image_decoder.cpp image_header.cpp png.cpp
    PUBLIC sinew::core
    PRIVATE sinew::io PkgConfig::sinew_stb ZLIB::ZLIB)

sinew_add_library(http SOURCES http.cpp PUBLIC sinew::io PRIVATE CURL::libcurl)
