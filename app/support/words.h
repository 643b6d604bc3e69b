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

typedef struct Word {
    char text[32];
} Word;

// Empty past the last.
static inline Word word_at(const char *choices, uint32_t index) {
    Word word = {0};
    for (size_t length = 0; *choices && length + 1 < sizeof word.text; choices++) {
        if (*choices == '|') {
            index--;
        } else if (index == 0) {
            word.text[length++] = *choices;
        }
    }
    return word;
}

// After the last comes the first.
static inline uint32_t next_word(const char *choices, uint32_t index) {
    return word_at(choices, index + 1).text[0] ? index + 1 : 0;
}
