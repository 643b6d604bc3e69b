// The window test's cases that drive the command with real mouse and key events.
#pragma once

void the_mouse_selects_what_is_seen_and_follows_the_minimap(void **state);
void ordered_units_go_where_the_mouse_points(void **state);
void a_right_click_on_an_enemy_attacks_it(void **state);
void each_key_does_what_the_help_says(void **state);
void a_key_switches_the_back_end_and_keeps_the_game(void **state);
void with_no_gpu_the_game_goes_on(void **state);
