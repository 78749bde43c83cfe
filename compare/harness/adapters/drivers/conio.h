/* Courses taught on Windows use it only to clear the screen and to wait for a key. */
#include <stdio.h>
#define getch getchar
#define clrscr()
