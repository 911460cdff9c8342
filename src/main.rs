fn main() -> std::process::ExitCode {
    design_loop::run()
}
