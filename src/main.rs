fn main() -> std::process::ExitCode {
    sanmoku::run_command_line()
}
