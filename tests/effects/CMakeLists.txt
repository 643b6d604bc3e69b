sand_add_test(effects SOURCES main.c budget.c lifetimes.c looks.c motion.c secrecy.c kit.c LIBRARIES sight_game)
