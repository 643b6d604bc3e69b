#include "import/convert/assimp_shim.h"

#include <algorithm>
#include <assimp/BaseImporter.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <cstdio>

namespace {

struct Files : Assimp::IOSystem {
    AssimpOpen *open;
    void *user;

    Files(AssimpOpen *opener, void *context) : open(opener), user(context) {
    }

    bool Exists(const char *) const override {
        return true;
    }

    char getOsSeparator() const override {
        return '/';
    }

    Assimp::IOStream *Open(const char *name, const char *) override {
        size_t size = 0;
        const uint8_t *data = open(user, name, &size);
        return new Assimp::MemoryIOStream(data, size);
    }

    void Close(Assimp::IOStream *stream) override {
        delete stream;
    }
};

void keep_one_reader(Assimp::Importer &importer, const char *extension) {
    const Assimp::BaseImporter *kept = importer.GetImporter(extension);
    for (size_t i = importer.GetImporterCount(); i-- > 0;) {
        Assimp::BaseImporter *reader = importer.GetImporter(i);
        if (reader != kept && importer.UnregisterLoader(reader) == aiReturn_SUCCESS) {
            delete reader;
        }
    }
}

} // namespace

const aiScene *sand_assimp_import(const char *extension, AssimpOpen *open, void *user, AssimpError *error) try {
    Assimp::Importer importer;
    keep_one_reader(importer, extension);
    importer.SetIOHandler(new Files(open, user));
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION, true); // It comes with the units.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_CAMERAS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_LIGHTS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
    importer.ReadFile(std::string("model.") + extension, aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                                             aiProcess_SortByPType | aiProcess_LimitBoneWeights);
    std::snprintf(error->text, sizeof error->text, "%s", importer.GetErrorString());
    return importer.GetOrphanedScene();
} catch (const std::exception &exception) {
    std::snprintf(error->text, sizeof error->text, "%s", exception.what());
    return nullptr;
}
