/* Preloaded into a process, this keeps what a disk would hold if the power failed: only what was synced.
 *
 * Syncing a file copies it to $DISK/INODE. Syncing a folder lists its names and inodes in $DISK/INODE.
 * The process dies at its $CUT_AT'th sync, before that takes effect.
 */
#define _GNU_SOURCE
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
static int syncs;

/* A second link keeps an inode's number from being given to a later file. */
static void pin(int folder, const char *name, ino_t inode) {
    char path[4096];
    snprintf(path, sizeof path, "%s/pin-%ju", getenv("DISK"), (uintmax_t)inode);
    linkat(folder, name, AT_FDCWD, path, AT_SYMLINK_FOLLOW);
}

static void list_folder(const char *name, FILE *image) {
    DIR *folder = opendir(name);
    struct stat status;
    for (struct dirent *each; (each = readdir(folder));) {
        if (each->d_name[0] != '.' && !fstatat(dirfd(folder), each->d_name, &status, 0)) {
            pin(dirfd(folder), each->d_name, status.st_ino);
            fprintf(image, "%ju %s\n", (uintmax_t)status.st_ino, each->d_name);
        }
    }
    closedir(folder);
}

/* Through the caller's own descriptor, since closing another would drop SQLite's locks. */
static void copy_file(int file, FILE *image) {
    char block[65536];
    ssize_t length;
    for (off_t at = 0; (length = pread(file, block, sizeof block, at)) > 0; at += length) {
        fwrite(block, 1, length, image);
    }
    if (length < 0) abort();
}

int fsync(int file) {
    char name[64], path[4096];
    struct stat status;
    pthread_mutex_lock(&turn);
    if (++syncs == atoi(getenv("CUT_AT"))) kill(getpid(), SIGKILL);
    fstat(file, &status);
    snprintf(name, sizeof name, "/proc/self/fd/%d", file);
    snprintf(path, sizeof path, "%s/%ju", getenv("DISK"), (uintmax_t)status.st_ino);
    FILE *image = fopen(path, "w");
    if (S_ISDIR(status.st_mode)) {
        list_folder(name, image);
    } else {
        pin(AT_FDCWD, name, status.st_ino);
        copy_file(file, image);
    }
    fclose(image);
    pthread_mutex_unlock(&turn);
    return 0;
}

int fdatasync(int file) { return fsync(file); }
