// Choices written as "low|medium|high", which serve for parsing, for help and for error messages alike.
#pragma once

#include <SDL3/SDL_stdinc.h>

// Sets `index` to the place of `word` among `choices`.
static inline bool find_word(const char *choices, const char *word, uint32_t *index) {
    const size_t length = SDL_strlen(word);
    for (uint32_t i = 0; choices; i++) {
        const char *bar = SDL_strchr(choices, '|');
        if ((bar ? (size_t)(bar - choices) : SDL_strlen(choices)) == length &&
            SDL_strncmp(choices, word, length) == 0) {
            *index = i;
            return true;
        }
        choices = bar ? bar + 1 : NULL;
    }
    return false;
}
