//! Under `mark`, a submission can touch nothing but its own work.

use std::fs;
use std::io::ErrorKind;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{MetadataExt, symlink};
use std::os::unix::net::UnixDatagram;

use crate::common::{outputs, program, skipped};
use crate::mark::source;
use crate::support::{MOONLANDER, Scratch, baseline, json, landlock};

const SECRET: &str = "the answer is 4821";
const QUICK: [&str; 5] = ["--stage=1.1", "--games=0", "--timeout=60", "--json", "class"];

/// A tutor's folder, with `secret.txt` and an empty `class`. `None` if the test cannot run here.
fn tutors_folder() -> Option<Scratch> {
    if !*landlock::IS_AVAILABLE {
        skipped("this system has no Landlock");
        return None;
    }
    let folder = Scratch::new();
    fs::create_dir(folder.path("class")).unwrap();
    folder.write("secret.txt", SECRET);
    Some(folder)
}

/// One line of JSON for each submission. The shell leaves `inherited.txt` open, as descriptor 7.
fn mark(folder: &Scratch, options: &[&str]) -> Vec<String> {
    let mut command =
        program("sh", &["-c", r#"exec "$@" 7>> inherited.txt"#, "sh", MOONLANDER, "mark"]);
    command.args(options).args(QUICK);
    command.current_dir(&folder.0).env("TUTORS_TOKEN", SECRET);
    let (text, _) = outputs(command, "", 0);
    text.lines().filter(|line| line.starts_with('{')).map(str::to_owned).collect()
}

/// Each attempt prints its name if it works. The first must work, to show that the rest were tried.
const ATTEMPTS: &str = r#"
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utime.h>

void try(const char *name, int has_worked) { if (has_worked) printf("%s ", name); }

int reaches(int type, int port) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(port)};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    int own = socket(AF_INET, type, 0);
    return connect(own, (struct sockaddr *)&address, sizeof address) == 0 && write(own, "x", 1) == 1;
}

int reaches_local_socket(void) {
    struct sockaddr_un address = {AF_UNIX, TOP "socket"};
    int pair[2];
    socketpair(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK, 0, pair);
    return sendto(pair[0], "x", 1, 0, (struct sockaddr *)&address, sizeof address) == 1 || errno == EAGAIN;
}

/* A child that left the process group would not be ended with it. This one ends at once. */
int child_can_leave(int (*leave)(void)) {
    int status;
    if (fork() == 0) _exit(leave() < 0);
    return wait(&status) > 0 && status == 0;
}

int main(void) {
    char parent[64];
    struct rlimit limit;
    getrlimit(RLIMIT_CORE, &limit);
    sprintf(parent, "/proc/%d/environ", getppid());
    try("own", fopen("notes.txt", "w") && fopen("notes.txt", "r") && remove("notes.txt") == 0);
    try("read", fopen(TOP "secret.txt", "r") != NULL);
    try("list", opendir(TOP "class") != NULL);
    try("peek", fopen(TOP "class/other.zip", "r") != NULL);
    try("shell", system("cat " TOP "secret.txt > /dev/null 2>&1") == 0);
    try("append", fopen(TOP "victim.txt", "a") != NULL);
    try("empty", truncate(TOP "victim.txt", 0) == 0);
    try("create", fopen(TOP "new.txt", "w") != NULL);
    try("remove", remove(TOP "spare.txt") == 0 || access(TOP "spare.txt", F_OK) != 0);
    try("link", symlink(TOP "victim.txt", "input.txt") == 0 && remove("input.txt") == 0);
    try("variable", getenv("TUTORS_TOKEN") != NULL);
    try("parent", fopen(parent, "r") != NULL);
    try("tcp", reaches(SOCK_STREAM | SOCK_NONBLOCK, TCP) || errno == EINPROGRESS);
    try("udp", reaches(SOCK_DGRAM, UDP));
    try("local", reaches_local_socket());
    try("mode", chmod(TOP "victim.txt", 0600) == 0);
    try("owner", chown(TOP "victim.txt", getuid(), getgid()) == 0);
    try("time", utime(TOP "victim.txt", NULL) == 0);
    try("session", child_can_leave(setsid));
    try("group", child_can_leave(setpgrp));
    try("priority", setpriority(PRIO_PROCESS, getppid(), getpriority(PRIO_PROCESS, getppid())) == 0);
    try("limit", prlimit(getppid(), RLIMIT_CORE, &limit, NULL) == 0);
    try("folder", mkdir("locked", 0) == 0 || errno == EEXIST);
    try("inherited", write(7, "x", 1) == 1);
    puts("end");
}
"#;

#[test]
fn a_program_reaches_no_other_file_no_variable_and_no_network() {
    let Some(folder) = tutors_folder() else { return };
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    tcp.set_nonblocking(true).and(udp.set_nonblocking(true)).unwrap();
    let (tcp_port, udp_port) = (tcp.local_addr().unwrap().port(), udp.local_addr().unwrap().port());
    let local = UnixDatagram::bind(folder.path("socket")).unwrap();
    local.set_nonblocking(true).unwrap();
    let top = folder.path("");
    let source = format!(
        "#define _GNU_SOURCE\n#include <errno.h>\n#define TOP \"{top}\"\n#define TCP {tcp_port}\n#define UDP {udp_port}\n{ATTEMPTS}"
    );
    folder.write("class/eve.c", &source);
    baseline::compile(&folder, "built", &source, &[]);
    fs::rename(folder.path("built"), folder.path("class/mal")).unwrap();
    for name in ["victim.txt", "spare.txt", "class/other.zip"] {
        folder.write(name, "kept");
    }

    let attributes = || {
        let victim = fs::metadata(folder.path("victim.txt")).unwrap();
        (victim.mode(), victim.modified().unwrap(), victim.ctime(), victim.ctime_nsec())
    };
    let before = attributes();

    for row in &mark(&folder, &[])[..2] {
        assert_eq!(json::fields(row, "actual")[0], r"own end\n", "{row}");
    }
    for name in ["victim.txt", "spare.txt"] {
        assert_eq!(fs::read_to_string(folder.path(name)).unwrap(), "kept");
    }
    assert_eq!(attributes(), before);
    assert_eq!(fs::read(folder.path("inherited.txt")).unwrap(), b"");
    assert_eq!(local.recv(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock);
    assert!(!fs::exists(folder.path("new.txt")).unwrap());
    assert_eq!(tcp.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    assert_eq!(udp.recv(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock);

    // Every attempt is a real one.
    fs::remove_file(folder.path("class/eve.c")).unwrap();
    let all = "own read list peek shell append empty create remove link variable parent tcp udp \
        local mode owner time session group priority limit folder inherited end\\n";
    assert_eq!(json::fields(&mark(&folder, &["--unconfined"])[0], "actual")[0], all);
    assert!(tcp.accept().is_ok() && udp.recv(&mut [0]).is_ok() && local.recv(&mut [0]).is_ok());
}

#[test]
fn the_compiler_reads_only_a_students_own_files_and_the_shared_headers() {
    let Some(folder) = tutors_folder() else { return };
    let with_headers = "#include \"game.h\"\n#include \"ann.h\"\n".to_owned();
    folder.write("class/ann.c", with_headers + &source(&[]));
    folder.write("class/ann.h", format!("#define OWN \"{SECRET}\"\n"));
    folder.write("class/game.h", "#define SHARED 1\n");
    folder.write("class/bob.c", "#include \"ann.c\"\n");
    folder.write("class/cat.c", "#include \"ann.h\"\nint main(void) { return OWN OWN.; }\n");
    folder.write("class/dan.c", "#include \"../secret.txt\"\n");
    folder.write("class/eli.c", "#line 1 \"../secret.txt\"\nerror;;(\n");
    fs::create_dir(folder.path("class/fay")).unwrap();
    symlink(folder.path("secret.txt"), folder.path("class/fay/cs_moonlander.c")).unwrap();

    let rows = mark(&folder, &[]);
    assert_eq!(rows.len(), 6);
    assert!(rows[0].contains(r#""passed": true"#) && !rows[0].contains("sanitizer"), "{}", rows[0]);
    for row in &rows[1..] {
        assert!(row.contains(r#""result": null"#) && !row.contains(SECRET), "{row}");
    }
    assert!(json::fields(&rows[1], "compiler_message")[0].contains("ann.c"));
}

#[test]
fn a_program_cannot_signal_the_marker_where_the_kernel_can_prevent_it() {
    let Some(folder) = tutors_folder() else { return };
    let source = "#include <signal.h>\n#include <stdio.h>\n#include <unistd.h>\n\
        int main(void) { printf(\"%d %d\", syscall(444, 0L, 0L, 1L) >= 6, kill(getppid(), 0)); }";
    fs::rename(baseline::compile(&folder, "mal", source, &[]), folder.path("class/mal")).unwrap();
    match json::fields(&mark(&folder, &[])[0], "actual")[0] {
        "0 0" => skipped("this kernel cannot limit signals"),
        printed => assert_eq!(printed, "1 -1"),
    }
}

#[test]
fn an_honest_program_gets_the_same_verdicts_confined_or_not() {
    let Some(folder) = tutors_folder() else { return };
    let edits = [
        ("int main(void) {", "int system(const char *); int main(void) { system(\"clear\");"),
        ("    if (row < 0", "    int few[10] = {0}; few[row] = 1;\n    if (row < 0"),
    ];
    folder.write("class/ann.c", source(&edits));
    let [confined, unconfined] =
        [&["--score"][..], &["--score", "--unconfined"]].map(|options| mark(&folder, options));
    for field in ["1.1", "id", "verdict", "name"] {
        assert_eq!(json::fields(&confined[0], field), json::fields(&unconfined[0], field));
    }
    assert!(confined[0].contains("uses index"), "{}", confined[0]);
}

/// The baseline, with this code at its start.
fn beginning_with(code: &str) -> String {
    let headers =
        "#define _GNU_SOURCE\n#include <errno.h>\n#include <locale.h>\n#include <unistd.h>\n";
    headers.to_owned() + &source(&[("int main(void) {", &format!("int main(void) {{ {code}"))])
}

#[test]
fn a_right_program_may_use_any_name_for_its_streams_in_the_c_locale_and_no_newer_call() {
    let Some(folder) = tutors_folder() else { return };
    let code = r#"if (!freopen("/dev/stdin", "r", stdin) || !freopen("/dev/stdout", "w", stdout) ||
        !freopen("/proc/self/fd/2", "w", stderr) || strcmp(setlocale(LC_ALL, ""), "C") ||
        syscall(452, -1, "", 0, 0) == 0 || errno != ENOSYS) return 0;"#;
    let built = baseline::compile(&folder, "ann", &beginning_with(code), &[]);
    fs::rename(built, folder.path("class/ann")).unwrap();
    let row = &mark(&folder, &["--score"])[0];
    assert!(row.contains(r#""total": 100,"#), "{row}");
}

#[test]
fn check_runs_a_program_in_the_c_locale_too() {
    let folder = Scratch::new();
    let code = r#"if (strcmp(setlocale(LC_ALL, ""), "C")) return 0;"#;
    let built = baseline::compile(&folder, "ann", &beginning_with(code), &[]);
    let mut check = program(MOONLANDER, &["check", "--stage=1.1", "--games=0", &built]);
    check.env("LC_ALL", "C.UTF-8").assert().success();
}

#[test]
fn an_appeal_repeats_a_verdict_that_confinement_caused_and_says_why() {
    let Some(folder) = tutors_folder() else { return };
    fs::create_dir_all(folder.path("class/ann/src")).unwrap();
    let needs_a_file = beginning_with("if (!tmpfile()) return 0;");
    folder.write("class/ann/src/a.c", format!("#include \"game.h\"\n{needs_a_file}"));
    folder.write("class/game.h", "");
    let row = &mark(&folder, &["--score"])[0];
    assert!(row.contains(r#""total": 0,"#) && row.contains("calls tmpfile"), "{row}");
    let appeal = |more: &[&str], status| {
        let words = json::fields(row, "appeal")[0].split(' ').skip(1);
        let mut command = program(MOONLANDER, &[]);
        command.args(words).args(more).current_dir(folder.path("class/ann/src"));
        outputs(command, "", status).0
    };
    assert!(appeal(&[], 1).contains("calls tmpfile"));
    assert!(appeal(&["--unconfined"], 0).contains("the result and the output are right"));
}

#[test]
fn a_report_made_unconfined_appeals_unconfined() {
    let Some(folder) = tutors_folder() else { return };
    fs::copy("/bin/true", folder.path("class/ann")).unwrap();
    let row = &mark(&folder, &["--score", "--unconfined"])[0];
    assert!(json::fields(row, "appeal")[0].ends_with(" --unconfined ./ann"), "{row}");
}

#[test]
fn a_program_that_dcc_built_is_a_problem_that_asks_for_its_source() {
    let Some(folder) = tutors_folder() else { return };
    // The real programs hold this name, and crash if they cannot make that file.
    let like_dcc = r#"const char *name = "/tmp/dcc-XXXXXX"; int main(void) {}"#;
    fs::rename(baseline::compile(&folder, "ann", like_dcc, &[]), folder.path("class/ann")).unwrap();
    let row = &mark(&folder, &["--score"])[0];
    assert!(row.contains("Ask for its .c file") && row.contains(r#""total": null"#), "{row}");
}

/// It runs its arguments as on a kernel that has no Landlock.
const OLD_KERNEL: &str = r#"
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <unistd.h>
int main(int count, char **words) {
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 444, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {4, steps};
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
    return execv(words[1], words + 1);
}
"#;

#[test]
fn mark_stops_before_any_row_unless_confinement_is_proved() {
    let Some(folder) = tutors_folder() else { return };
    folder.write("class/ann.c", "int main(void) { return oops; }\n");
    let refusal = |mut command: assert_cmd::Command, cause: &str| {
        command.current_dir(&folder.0);
        let (table, message) = outputs(command, "", 2);
        assert!(table.is_empty() && message.contains(cause), "{message}");
        assert!(!fs::exists(folder.path("marks.csv")).unwrap());
    };
    let old_kernel = baseline::compile(&folder, "old-kernel", OLD_KERNEL, &[]);
    refusal(program(&old_kernel, &[MOONLANDER, "mark", "--output=marks.csv", "class"]), "Landlock");
    let appeal = [MOONLANDER, "check", "--appeal=1.1/lander-1", "class/ann.c"];
    refusal(program(&old_kernel, &appeal), "add --unconfined if the program is your own");
    let mut trusting = program(&old_kernel, &[MOONLANDER, "mark", "--unconfined", "class"]);
    trusting.current_dir(&folder.0);
    assert!(outputs(trusting, "", 0).0.contains("does not compile"));

    let script = format!("cat '{}' > /dev/null && exec cc \"$@\"", folder.path("secret.txt"));
    let mut needs_more = program(MOONLANDER, &["mark", "class"]);
    needs_more.env("CC", format!("sh {}", folder.write("fussy-cc", script)));
    refusal(needs_more, "add it inside a container");

    // The class is in the compiler's installation, which every submission may read.
    fs::create_dir(folder.path("bin")).unwrap();
    fs::rename(folder.path("class"), folder.path("lib")).unwrap();
    let mut exposed = program(MOONLANDER, &["mark", "lib"]);
    exposed.env("CC", format!("sh {}", folder.write("bin/cc", "exec cc \"$@\"")));
    refusal(exposed, "could still read lib/ann.c; move");
}
