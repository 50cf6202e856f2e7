// A plugin for QEMU 7 that counts the instructions of the emulated program, and prints the count when it exits.
// Debian ships no header for plugins, so the few functions that this one calls are declared here.
#include <inttypes.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdio.h>

struct block;
size_t qemu_plugin_tb_n_insns(const struct block *);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*)(uint64_t, struct block *));
void qemu_plugin_register_vcpu_tb_exec_cb(struct block *, void (*)(unsigned, void *), int flags, void *);
void qemu_plugin_register_atexit_cb(uint64_t id, void (*)(uint64_t, void *), void *);

int qemu_plugin_version = 1;

static atomic_uint_fast64_t executed;

static void entered(unsigned thread, void *length) {
    atomic_fetch_add_explicit(&executed, (uintptr_t)length, memory_order_relaxed);
}

static void translated(uint64_t id, struct block *block) {
    qemu_plugin_register_vcpu_tb_exec_cb(block, entered, 0, (void *)qemu_plugin_tb_n_insns(block));
}

static void exited(uint64_t id, void *unused) {
    printf("{\"instructions\": %" PRIu64 "}\n", (uint64_t)executed);
    fflush(stdout);
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv) {
    qemu_plugin_register_vcpu_tb_trans_cb(id, translated);
    qemu_plugin_register_atexit_cb(id, exited, NULL);
    return 0;
}
