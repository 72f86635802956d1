sinew_add_test(baking SOURCES bake_keys_test.cpp LINK sinew::blockbench sinew::physics)
sinew_add_test(export_corpus SOURCES export_corpus_test.cpp LINK sinew::readers sinew::runtime sinew::gltf_export)
