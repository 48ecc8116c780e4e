fn main() -> std::process::ExitCode {
    promshift::cli::main()
}
