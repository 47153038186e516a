fn main() -> std::process::ExitCode {
    ado2gha::run()
}
