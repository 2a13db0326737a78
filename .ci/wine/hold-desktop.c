/* Keeps Wine's desktop open. Otherwise each sanmoku that a test runs would start a desktop, which
   inherits the test's pipes and holds them for a second longer. Prints a line when it is ready. */
#include <stdio.h>
#include <windows.h>

int main(void) {
    GetDesktopWindow();
    puts("ready");
    fflush(stdout);
    Sleep(INFINITE);
}
