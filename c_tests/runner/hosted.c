/* Runs the scenarios on a desktop. They run twice, and must hash the same: in turn, and then all at once with each
 * job split over threads. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runner.h"

#define MAX_SCENARIOS 128

typedef struct task {
    void (*part)(void *job, unsigned index);
    void *job;
    unsigned index;
} task;

#ifdef _WIN32
#include <windows.h>

typedef HANDLE thread;

static DWORD WINAPI run_task(void *argument) {
    task *t = argument;
    t->part(t->job, t->index);
    return 0;
}

static int start(thread *id, task *t) { return (*id = CreateThread(NULL, 0, run_task, t, 0, NULL)) != NULL; }
static int join(thread id) { return WaitForSingleObject(id, INFINITE) == WAIT_OBJECT_0 && CloseHandle(id); }
#else
#include <pthread.h>

typedef pthread_t thread;

static void *run_task(void *argument) {
    task *t = argument;
    t->part(t->job, t->index);
    return NULL;
}

static int start(thread *id, task *t) { return pthread_create(id, NULL, run_task, t) == 0; }
static int join(thread id) { return pthread_join(id, NULL) == 0; }
#endif

static void run_parts(int threaded, unsigned count, void (*part)(void *job, unsigned index), void *job) {
    task tasks[MAX_SCENARIOS];
    thread threads[MAX_SCENARIOS];
    for (unsigned i = 0; i < count; i++) {
        tasks[i] = (task){part, job, i};
        if (threaded) EXPECT(start(&threads[i], &tasks[i]));
        else part(job, i);
    }
    for (unsigned i = 0; threaded && i < count; i++) EXPECT(join(threads[i]));
}

void scenario_split(scenario *s, unsigned count, void (*part)(void *job, unsigned index), void *job) {
    EXPECT(count <= MAX_PARTS);
    run_parts(s->threaded, count, part, job);
}

/* Each block is an allocation of its own, left uninitialised, so that memory checkers see every overrun and every
 * use of a byte that was never written. */
void *platform_allocate(size_t size) {
    void *start = malloc(size ? size : 1);
    EXPECT(start != NULL);
    return start;
}

void platform_free(void *start) { free(start); }
void platform_print(const char *text) { fputs(text, stdout); }
void platform_exit(int code) { exit(code); }

cost platform_measure(void (*call)(void *job), void *job) {
    call(job);
    return (cost){0, 0};
}

uint32_t platform_lap(void) { return 0; }

static void run_scenario(void *scenarios, unsigned index) {
    scenario *s = (scenario *)scenarios + index;
    s->run(s);
    runner_release_all(s);
}

static unsigned run_all(scenario *scenarios, int threaded) {
    unsigned count = 0;
    while (runner_prepare(&scenarios[count], count)) {
        scenarios[count++].threaded = threaded;
        EXPECT(count < MAX_SCENARIOS);
    }
    run_parts(threaded, count, run_scenario, scenarios);
    return count;
}

int main(void);

int main(void) {
    static scenario in_turn[MAX_SCENARIOS], at_once[MAX_SCENARIOS];
    unsigned count = run_all(in_turn, 0), differences = 0;
    run_all(at_once, 1);
    for (unsigned i = 0; i < count; i++) {
        runner_report(&in_turn[i]);
        if (in_turn[i].hash == at_once[i].hash) continue;
        printf("%s gives other bits on threads\n", in_turn[i].name);
        differences++;
    }
    return differences != 0;
}
