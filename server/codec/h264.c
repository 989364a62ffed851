#include "codec/h264.h"

#include <endian.h>
#include <libyuv.h>
#include <stdlib.h>
#include <string.h>
#include <wels/codec_api.h>

#include "base/memory.h"

enum { UNIT_SPS = 7, UNIT_PPS = 8, UNIT_TYPE_MASK = 0x1f };
static const uint8_t START_CODE[] = {0, 0, 0, 1}; // before each unit that OpenH264 reads or writes

// ---- Encoding

struct h264_encoder {
    ISVCEncoder *library;
    SEncParamExt settings;
    SSourcePicture planes;
    uint32_t *scaled; // or NULL until it is needed
    struct h264_format format;
    struct buffer sample;
};

// The caller chooses each frame's quantiser, since the library's own rate control blurs key frames.
static void choose_settings(SEncParamExt *settings, int width, int height)
{
    settings->iUsageType = CAMERA_VIDEO_REAL_TIME;
    settings->iPicWidth = width;
    settings->iPicHeight = height;
    settings->fMaxFrameRate = H264_FRAMES_PER_S;
    settings->iRCMode = RC_OFF_MODE;
    settings->iComplexityMode = LOW_COMPLEXITY;
    settings->iEntropyCodingModeFlag = 1; // CABAC
    settings->iNumRefFrame = 1;
    settings->iMultipleThreadIdc = 1;
    settings->eSpsPpsIdStrategy = CONSTANT_ID;
    settings->bEnableFrameSkip = settings->bEnableSceneChangeDetect = false;
    settings->bEnableBackgroundDetection = settings->bEnableAdaptiveQuant = false;

    SSpatialLayerConfig *layer = &settings->sSpatialLayers[0];
    layer->iVideoWidth = width;
    layer->iVideoHeight = height;
    layer->fFrameRate = H264_FRAMES_PER_S;
    layer->uiProfileIdc = PRO_MAIN;
    layer->bVideoSignalTypePresent = layer->bColorDescriptionPresent = true;
    layer->uiVideoFormat = VF_UNDEF;
    layer->uiColorPrimaries = CP_BT709;
    layer->uiTransferCharacteristics = TRC_IEC61966_2_1;
    layer->uiColorMatrix = CM_SMPTE170M; // the one that libyuv converts with
}

struct h264_encoder *h264_encoder_create(int width, int height)
{
    struct h264_encoder *encoder = memory_new(1, sizeof *encoder);
    size_t pixels = (size_t)width * height;
    uint8_t *luma = memory_new(pixels * 3 / 2, 1);
    encoder->format = (struct h264_format){.width = width, .height = height};
    encoder->planes = (SSourcePicture){videoFormatI420,
                                       {width, width / 2, width / 2},
                                       {luma, luma + pixels, luma + pixels * 5 / 4},
                                       .iPicWidth = width,
                                       .iPicHeight = height};
    if (WelsCreateSVCEncoder(&encoder->library) == 0) {
        ISVCEncoder *library = encoder->library;
        (*library)->SetOption(library, ENCODER_OPTION_TRACE_LEVEL, &(int){WELS_LOG_QUIET});
        (*library)->GetDefaultParams(library, &encoder->settings);
        choose_settings(&encoder->settings, width, height);
        if ((*library)->InitializeExt(library, &encoder->settings) == 0)
            return encoder;
    }
    h264_encoder_destroy(encoder);
    return NULL;
}

void h264_encoder_destroy(struct h264_encoder *encoder)
{
    if (!encoder)
        return;
    if (encoder->library)
        WelsDestroySVCEncoder(encoder->library);
    free(encoder->planes.pData[0]);
    free(encoder->scaled);
    buffer_free(&encoder->format.sps);
    buffer_free(&encoder->format.pps);
    buffer_free(&encoder->sample);
    free(encoder);
}

// libyuv names a pixel's channels from the top byte down, and scales any four channels alike.
static void convert(struct h264_encoder *encoder, struct picture picture)
{
    int width = encoder->format.width, height = encoder->format.height;
    if (picture.width != width || picture.height != height) {
        if (!encoder->scaled)
            encoder->scaled = memory_new((size_t)width * height, sizeof *encoder->scaled);
        ARGBScale((const uint8_t *)picture.pixels, (int)picture.stride * 4, picture.width, picture.height,
                  (uint8_t *)encoder->scaled, width * 4, width, height, kFilterBox);
        picture = (struct picture){encoder->scaled, width, height, width};
    }
    uint8_t **planes = encoder->planes.pData;
    ABGRToI420((const uint8_t *)picture.pixels, (int)picture.stride * 4, planes[0], width, planes[1],
               width / 2, planes[2], width / 2, width, height);
}

static void take_unit(struct h264_encoder *encoder, const uint8_t *unit, size_t size)
{
    int type = unit[0] & UNIT_TYPE_MASK;
    struct buffer *to = type == UNIT_SPS   ? &encoder->format.sps
                        : type == UNIT_PPS ? &encoder->format.pps
                                           : &encoder->sample;
    if (to == &encoder->sample)
        buffer_append(to, &(uint32_t){htobe32(size)}, sizeof(uint32_t));
    else
        to->size = 0;
    buffer_append(to, unit, size);
}

struct h264_sample h264_encode(struct h264_encoder *encoder, struct picture picture, int quantiser, bool key)
{
    ISVCEncoder *library = encoder->library;
    convert(encoder, picture);
    if (quantiser != encoder->settings.sSpatialLayers[0].iDLayerQp) {
        encoder->settings.sSpatialLayers[0].iDLayerQp = quantiser;
        (*library)->SetOption(library, ENCODER_OPTION_SVC_ENCODE_PARAM_EXT, &encoder->settings);
    }
    if (key)
        (*library)->ForceIntraFrame(library, true);
    SFrameBSInfo output = {0};
    encoder->sample.size = 0;
    encoder->planes.uiTimeStamp += 1000 / H264_FRAMES_PER_S;
    if ((*library)->EncodeFrame(library, &encoder->planes, &output) != 0)
        return (struct h264_sample){0};
    for (const SLayerBSInfo *layer = output.sLayerInfo; layer < output.sLayerInfo + output.iLayerNum;
         layer++) {
        const uint8_t *unit = layer->pBsBuf;
        for (int i = 0; i < layer->iNalCount; unit += layer->pNalLengthInByte[i++])
            take_unit(encoder, unit + sizeof START_CODE, layer->pNalLengthInByte[i] - sizeof START_CODE);
    }
    return (struct h264_sample){encoder->sample, output.eFrameType == videoFrameTypeIDR};
}

const struct h264_format *h264_encoder_format(const struct h264_encoder *encoder)
{
    return &encoder->format;
}

// ---- Decoding

struct h264_decoder {
    ISVCDecoder *library;
    struct buffer units; // for the next call, each after a start code
    struct buffer pixels;
};

static void add_unit(struct h264_decoder *decoder, const uint8_t *unit, size_t size)
{
    buffer_append(&decoder->units, START_CODE, sizeof START_CODE);
    buffer_append(&decoder->units, unit, size);
}

struct h264_decoder *h264_decoder_create(const struct h264_format *format)
{
    struct h264_decoder *decoder = memory_new(1, sizeof *decoder);
    add_unit(decoder, format->sps.bytes, format->sps.size);
    add_unit(decoder, format->pps.bytes, format->pps.size);
    if (WelsCreateDecoder(&decoder->library) == 0) {
        ISVCDecoder *library = decoder->library;
        (*library)->SetOption(library, DECODER_OPTION_TRACE_LEVEL, &(int){WELS_LOG_QUIET});
        if ((*library)->Initialize(library, &(SDecodingParam){.eEcActiveIdc = ERROR_CON_DISABLE}) == 0)
            return decoder;
    }
    h264_decoder_destroy(decoder);
    return NULL;
}

void h264_decoder_destroy(struct h264_decoder *decoder)
{
    if (!decoder)
        return;
    if (decoder->library)
        WelsDestroyDecoder(decoder->library);
    buffer_free(&decoder->units);
    buffer_free(&decoder->pixels);
    free(decoder);
}

struct picture h264_decode(struct h264_decoder *decoder, struct buffer sample)
{
    for (size_t at = 0; at + sizeof(uint32_t) <= sample.size;) {
        uint32_t size;
        memcpy(&size, sample.bytes + at, sizeof size);
        size = be32toh(size);
        at += sizeof size;
        if (size > sample.size - at)
            return (struct picture){0};
        add_unit(decoder, sample.bytes + at, size);
        at += size;
    }
    ISVCDecoder *library = decoder->library;
    uint8_t *planes[3] = {0};
    SBufferInfo output = {0};
    DECODING_STATE state = (*library)->DecodeFrameNoDelay(library, decoder->units.bytes,
                                                          (int)decoder->units.size, planes, &output);
    decoder->units.size = 0;
    if (state == dsErrorFree && output.iBufferStatus != 1) // it expects frames that are shown out of order
        (*library)->FlushFrame(library, planes, &output);
    if (state != dsErrorFree || output.iBufferStatus != 1)
        return (struct picture){0};

    const SSysMEMBuffer *frame = &output.UsrData.sSystemBuffer;
    decoder->pixels.size = 0;
    uint32_t *pixels = buffer_extend(&decoder->pixels, sizeof *pixels * frame->iWidth * frame->iHeight);
    I420ToABGR(planes[0], frame->iStride[0], planes[1], frame->iStride[1], planes[2], frame->iStride[1],
               (uint8_t *)pixels, frame->iWidth * 4, frame->iWidth, frame->iHeight);
    return (struct picture){pixels, frame->iWidth, frame->iHeight, frame->iWidth};
}
