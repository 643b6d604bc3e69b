#include "exports.h"

#include "support/pool.h"
#include "support/test.h"

#include <SDL3/SDL_stdinc.h>
#include <assimp/cexport.h>
#include <assimp/cimport.h>
#include <assimp/config.h>

const char OBJ_QUAD[] = "mtllib quad.mtl\no Wall\n"
                        "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nvn 0 0 1\n"
                        "usemtl Paint\nf 1/1/1 2/2/1 3/3/1 4/4/1";

const char MTL_QUAD[] = "newmtl Paint\nKd 0.5 0.25 0.125\nKs 1 1 1\nNs 250\nmap_Kd C:\\art\\WALL PAINT.png";

const char COLLADA_QUAD[] =
    "<?xml version='1.0' encoding='utf-8'?>\n<COLLADA version='1.4.1'>\n"
    "<asset><unit meter='0.01'/><up_axis>Z_UP</up_axis></asset>\n"
    "<library_images><image id='image'><init_from>file:///C:/art/Wall%20Paint.png</init_from></image>"
    "</library_images>\n"
    "<library_effects><effect id='effect'><profile_COMMON><technique><lambert><diffuse>"
    "<texture texture='image' texcoord='uv'/></diffuse></lambert></technique></profile_COMMON></effect>"
    "</library_effects>\n"
    "<library_materials><material id='paint' name='Paint'><instance_effect url='#effect'/></material>"
    "</library_materials>\n"
    "<library_geometries><geometry id='quad'><mesh>\n"
    "<source id='p'><float_array id='ps' count='12'>0 0 0 200 0 0 200 0 100 0 0 100</float_array>"
    "<technique_common><accessor source='#ps' count='4' stride='3'><param name='X' type='float'/><param name='Y' "
    "type='float'/>"
    "<param name='Z' type='float'/></accessor></technique_common></source>\n"
    "<source id='t'><float_array id='ts' count='8'>0 0 1 0 1 1 0 1</float_array><technique_common>"
    "<accessor source='#ts' count='4' stride='2'><param name='S' type='float'/><param name='T' "
    "type='float'/></accessor>"
    "</technique_common></source>\n"
    "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices>\n"
    "<polylist count='1' material='m'><input semantic='VERTEX' source='#v' offset='0'/>"
    "<input semantic='TEXCOORD' source='#t' offset='0'/><vcount>4</vcount><p>0 1 2 3</p></polylist>\n"
    "</mesh></geometry></library_geometries>\n"
    "<library_animations><animation id='Rise'>\n"
    "<source id='k'><float_array id='ks' count='2'>0 2</float_array><technique_common>"
    "<accessor source='#ks' count='2'><param name='TIME' type='float'/></accessor></technique_common></source>\n"
    "<source id='z'><float_array id='zs' count='2'>0 300</float_array><technique_common>"
    "<accessor source='#zs' count='2'><param name='Z' type='float'/></accessor></technique_common></source>\n"
    "<sampler id='s'><input semantic='INPUT' source='#k'/><input semantic='OUTPUT' source='#z'/></sampler>"
    "<channel source='#s' target='Wall/place.Z'/></animation></library_animations>\n"
    "<library_visual_scenes><visual_scene id='scene'><node id='Wall' name='Wall'>"
    "<translate sid='place'>0 0 0</translate><instance_geometry url='#quad'><bind_material><technique_common>"
    "<instance_material symbol='m' target='#paint'/></technique_common></bind_material></instance_geometry>"
    "</node></visual_scene></library_visual_scenes>\n"
    "<scene><instance_visual_scene url='#scene'/></scene>\n</COLLADA>\n";

// FBX counts 46,186,158,000 ticks a second.
const char FBX_QUAD[] =
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\n FBXVersion: 7400\n}\n"
    "GlobalSettings: {\n Properties70: {\n"
    "  P: 'UpAxis', 'int', 'Integer', '', 2\n  P: 'UpAxisSign', 'int', 'Integer', '', 1\n"
    "  P: 'FrontAxis', 'int', 'Integer', '', 1\n  P: 'FrontAxisSign', 'int', 'Integer', '', -1\n"
    "  P: 'CoordAxis', 'int', 'Integer', '', 0\n  P: 'CoordAxisSign', 'int', 'Integer', '', 1\n"
    "  P: 'UnitScaleFactor', 'double', 'Number', '', 1\n  P: 'TimeMode', 'enum', '', '', 6\n }\n}\n"
    "Objects: {\n"
    " Geometry: 1, 'Geometry::Quad', 'Mesh' {\n"
    "  Vertices: *12 {\n   a: 0,0,0,200,0,0,200,0,100,0,0,100\n  }\n"
    "  PolygonVertexIndex: *4 {\n   a: 0,1,2,-4\n  }\n"
    "  LayerElementUV: 0 {\n   MappingInformationType: 'ByPolygonVertex'\n   ReferenceInformationType: 'Direct'\n"
    "   UV: *8 {\n    a: 0,0,1,0,1,1,0,1\n   }\n  }\n"
    "  LayerElementMaterial: 0 {\n   MappingInformationType: 'AllSame'\n"
    "   ReferenceInformationType: 'IndexToDirect'\n   Materials: *1 {\n    a: 0\n   }\n  }\n"
    "  Layer: 0 {\n   LayerElement: {\n    Type: 'LayerElementUV'\n    TypedIndex: 0\n   }\n"
    "   LayerElement: {\n    Type: 'LayerElementMaterial'\n    TypedIndex: 0\n   }\n  }\n }\n"
    " Model: 2, 'Model::Wall', 'Mesh' {\n }\n"
    " Material: 3, 'Material::Paint', '' {\n  ShadingModel: 'lambert'\n }\n"
    " Texture: 4, 'Texture::Map', '' {\n  RelativeFilename: '..\\..\\art\\Wall Paint.png'\n }\n"
    " AnimationStack: 5, 'AnimStack::Rise', '' {\n }\n AnimationLayer: 6, 'AnimLayer::Base', '' {\n }\n"
    " AnimationCurveNode: 7, 'AnimCurveNode::T', '' {\n }\n"
    " AnimationCurve: 8, 'AnimCurve::', '' {\n  KeyTime: *2 {\n   a: 0,92372316000\n  }\n"
    "  KeyValueFloat: *2 {\n   a: 0,300\n  }\n }\n"
    "}\n"
    "Connections: {\n C: 'OO',2,0\n C: 'OO',1,2\n C: 'OO',3,2\n C: 'OP',4,3, 'DiffuseColor'\n"
    " C: 'OO',6,5\n C: 'OO',7,6\n C: 'OP',7,2, 'Lcl Translation'\n C: 'OP',8,7, 'd|Z'\n}\n";

const char *edited(const char *text, const char *old, const char *new) {
    const char *found = strstr(text, old);
    assert_non_null(found);
    const size_t size = strlen(text) + strlen(new) + 1;
    char *result = pool_allocate(size);
    SDL_snprintf(result, size, "%.*s%s%s", (int)(found - text), text, new, found + strlen(old));
    return result;
}

const char *skinned_collada_quad(void) {
    const char *text = edited(
        COLLADA_QUAD, "<library_geometries>",
        "<library_controllers><controller id='c'><skin source='#quad'>\n"
        "<source id='j'><Name_array id='js' count='1'>Bone</Name_array><technique_common>"
        "<accessor source='#js' count='1'><param name='JOINT' type='name'/></accessor>"
        "</technique_common></source>\n"
        "<source id='b'><float_array id='bs' count='16'>1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</float_array>"
        "<technique_common><accessor source='#bs' count='1' stride='16'>"
        "<param name='TRANSFORM' type='float4x4'/></accessor></technique_common></source>\n"
        "<source id='w'><float_array id='ws' count='1'>1</float_array><technique_common>"
        "<accessor source='#ws' count='1'><param name='WEIGHT' type='float'/></accessor>"
        "</technique_common></source>\n"
        "<joints><input semantic='JOINT' source='#j'/><input semantic='INV_BIND_MATRIX' source='#b'/></joints>\n"
        "<vertex_weights count='4'><input semantic='JOINT' source='#j' offset='0'/>"
        "<input semantic='WEIGHT' source='#w' offset='1'/><vcount>1 1 1 1</vcount><v>0 0 0 0 0 0 0 0</v>"
        "</vertex_weights></skin></controller></library_controllers>\n<library_geometries>");
    text =
        edited(text, "<instance_geometry url='#quad'>", "<instance_controller url='#c'><skeleton>#Bone</skeleton>");
    return edited(text, "</instance_geometry></node>",
                  "</instance_controller></node><node id='Bone' sid='Bone' name='Bone' type='JOINT'/>");
}

Bytes with_double_quotes(const char *text) {
    char *copy = memcpy(pool_allocate(strlen(text) + 1), text, strlen(text));
    for (char *quote = strchr(copy, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return (Bytes){(const uint8_t *)copy, strlen(copy)};
}

Bytes write_binary_fbx(void) {
    const Bytes text = with_double_quotes(FBX_QUAD);
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION, 1);
    const struct aiScene *scene =
        aiImportFileFromMemoryWithProperties((const char *)text.data, (unsigned)text.size, 0, "fbx", settings);
    assert_non_null(scene);
    const struct aiExportDataBlob *blob = aiExportSceneToBlob(scene, "fbx", 0);
    assert_non_null(blob);
    const Bytes file = {memcpy(pool_allocate(blob->size), blob->data, blob->size), blob->size};
    aiReleaseExportBlob(blob);
    aiReleaseImport(scene);
    aiReleasePropertyStore(settings);
    return file;
}
