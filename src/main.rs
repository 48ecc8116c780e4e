fn main() -> std::process::ExitCode {
    promshift::run()
}
