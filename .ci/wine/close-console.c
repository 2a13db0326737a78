/* Runs a command line and, once a line has been read, treats it as Windows does when its console is
   closed, which Wine 8 does not: its handlers are called on a new thread, and it is ended when they
   return or after five seconds. The exit status is 0 if the command has ended with 0 by then. */
#include <stdio.h>
#include <windows.h>

int main(int count, char **words) {
    STARTUPINFOA startup = {.cb = sizeof startup};
    PROCESS_INFORMATION child;
    if (count != 2 || !CreateProcessA(NULL, words[1], NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child))
        return 100;
    getchar();

    /* The library is at the same address in every process. */
    void *call_handlers = GetProcAddress(GetModuleHandleA("kernelbase.dll"), "CtrlRoutine");
    HANDLE thread = CreateRemoteThread(child.hProcess, NULL, 0, call_handlers, (void *)CTRL_CLOSE_EVENT, 0, NULL);
    WaitForSingleObject(thread, 5000);
    /* A process that is ending itself ends its other threads first. */
    DWORD status;
    if (WaitForSingleObject(child.hProcess, 500) != WAIT_OBJECT_0) {
        TerminateProcess(child.hProcess, 101);
        return 101;
    }
    GetExitCodeProcess(child.hProcess, &status);
    return status == 0 ? 0 : 102;
}
