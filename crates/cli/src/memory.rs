//! How much memory the process uses, and how much it may.

use std::fs;
use std::path::Path;

/// The bytes of this process that are in memory.
pub fn memory_in_use() -> usize {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem)
}

/// Half of what the machine, the process's cgroup or `ulimit` allows, which leaves room for a table that doubles.
pub fn default_memory_budget() -> usize {
    let mut allowances = Vec::from_iter(cgroup_limit(Path::new("/")));
    if let Ok(mut system) = sysinfo::System::new() {
        system.refresh_memory();
        allowances.extend([system.total_memory(), system.available_memory().saturating_mul(3) / 2]);
    }
    // These count address space, of which a process holds more than it uses.
    #[cfg(unix)]
    allowances.extend(
        [rlimit::Resource::AS, rlimit::Resource::DATA].map(|limit| limit.get_soft().map_or(0, |bytes| bytes / 2)),
    );
    let least = allowances.into_iter().filter(|&bytes| bytes > 0).min().unwrap_or(4 << 30);
    usize::try_from(least / 2).unwrap_or(usize::MAX)
}

/// The least limit on this process's cgroup and those above it, in the file system at `root`.
///
/// `sysinfo` finds none if the process's own cgroup has no memory controller, although the limits above still bind it.
fn cgroup_limit(root: &Path) -> Option<u64> {
    let read = |name| fs::read(root.join(name)).ok().map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    let (groups, mounts) = (read("proc/self/cgroup")?, read("proc/self/mountinfo")?);
    let has_memory = |list: &str| list.split(',').any(|name| name == "memory");
    let limit_in = |mount: &str| {
        // See proc_pid_mountinfo(5) and cgroups(7).
        let (place, kind) = mount.split_once(" - ")?;
        let (mounted, mount_point) = place.split(' ').nth(3).zip(place.split(' ').nth(4))?;
        let (is_v1, files): (_, &[_]) = match kind.split(' ').collect::<Vec<_>>()[..] {
            // Past `memory.high` a process is not killed, but it all but stands still.
            ["cgroup2", ..] => (false, &["memory.max", "memory.high"]),
            ["cgroup", _, options] if has_memory(options) => (true, &["memory.limit_in_bytes"]),
            _ => return None,
        };
        let own = groups.lines().find_map(|line| {
            let (controllers, path) = line.split_once(':')?.1.split_once(':')?;
            (if is_v1 { has_memory(controllers) } else { controllers.is_empty() }).then_some(Path::new(path))
        })?;
        let top = root.join(unescaped(mount_point).trim_start_matches('/'));
        let folders = own.strip_prefix(unescaped(mounted)).ok()?.ancestors().map(|group| top.join(group));
        let limit = |file| fs::read_to_string(file).ok()?.trim().parse::<u64>().ok();
        folders.flat_map(|folder| files.iter().map(move |file| folder.join(file))).filter_map(limit).min()
    };
    mounts.lines().filter_map(limit_in).min()
}

fn unescaped(path: &str) -> String {
    path.replace("\\040", " ").replace("\\011", "\t").replace("\\134", "\\")
}

#[cfg(test)]
mod tests {
    use super::*;

    const V2: &str = "35 24 0:30 / /sys/fs/cgroup rw,nosuid shared:9 - cgroup2 cgroup2 rw,nsdelegate\n";
    const HYBRID: &str = "33 32 0:28 / /sys/fs/cgroup/unified rw shared:10 - cgroup2 cgroup2 rw\n\
                          36 32 0:31 / /sys/fs/cgroup/pids rw shared:13 - cgroup cgroup rw,pids\n\
                          37 32 0:32 / /sys/fs/cgroup/memory rw shared:14 - cgroup cgroup rw,memory\n";

    fn limit(groups: &str, mounts: &str, files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        let own = [("proc/self/cgroup".into(), groups), ("proc/self/mountinfo".into(), mounts)];
        for (name, text) in files.iter().map(|&(name, text)| (format!("sys/fs/cgroup/{name}"), text)).chain(own) {
            let file = root.path().join(name);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, text).unwrap();
        }
        cgroup_limit(root.path())
    }

    #[test]
    fn the_least_limit_above_the_process_counts() {
        let task = "0::/slurm/job_7/step_0/task_0\n";
        let job = [("slurm/memory.max", "9000\n"), ("slurm/job_7/memory.max", "4000\n"), ("other/memory.max", "1\n")];
        assert_eq!(limit(task, V2, &job), Some(4000));
        for (own, least) in [("max\n", 4000), ("5000\n", 4000), ("3000\n", 3000)] {
            for file in ["slurm/job_7/step_0/task_0/memory.max", "slurm/job_7/step_0/memory.high"] {
                assert_eq!(limit(task, V2, &[&job[..], &[(file, own)]].concat()), Some(least));
            }
        }
        assert_eq!(limit(task, V2, &[("slurm/memory.max", "max\n")]), None);
        assert_eq!(limit("", "", &job), None);
    }

    #[test]
    fn version_1_has_a_tree_for_memory() {
        let files = [
            ("memory/memory.limit_in_bytes", "9223372036854771712\n"),
            ("memory/job:7/memory.limit_in_bytes", "4000\n"),
            ("memory/job:7/step/memory.limit_in_bytes", "9223372036854771712\n"),
            ("memory/other/memory.limit_in_bytes", "1\n"),
        ];
        assert_eq!(limit("8:pids:/other\n4:memory:/job:7/step\n0::/other\n", HYBRID, &files), Some(4000));
    }

    #[test]
    fn a_container_sees_its_own_group_at_the_mount_point() {
        assert_eq!(limit("0::/\n", V2, &[("memory.max", "4000\n")]), Some(4000));
        let mount = "9 8 0:32 /docker/a\\134x2db /sys/fs/cgroup/memory ro master:14 - cgroup cgroup rw,cpu,memory\n";
        let files = [("memory/memory.limit_in_bytes", "4000\n")];
        assert_eq!(limit("4:cpu,memory:/docker/a\\x2db\n", mount, &files), Some(4000));
    }
}
