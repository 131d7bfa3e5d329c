use crate::ModelChoice;
use crate::output::Output;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Compute in f32 on the processor, even where int8 or a GPU is faster
    #[arg(long = "f32")]
    in_f32: bool,
    /// Time each layer of the network instead, against the processor's peak
    #[arg(long)]
    layers: bool,
    #[command(flatten)]
    choice: ModelChoice,
}

pub(crate) fn run(Arguments { in_f32, layers, choice }: Arguments, output: Output) -> anyhow::Result<()> {
    if layers {
        let profile = studio::profile(choice.model.as_deref(), in_f32)?;
        let line = |name: &str, flop: usize, ms: f64| {
            let share = 100.0 * flop as f64 / (ms * 1e6 * profile.peak_gflops);
            format!("{name:<34} {ms:6.2} ms {:7.1} MFLOP {share:3.0}% of the peak\n", flop as f64 / 1e6)
        };
        return output.print(&profile, || {
            let layers = profile.layers.iter();
            let each: String = layers.clone().map(|layer| line(&layer.name, layer.flop, layer.ms)).collect();
            let all =
                line("all", layers.clone().map(|layer| layer.flop).sum(), layers.map(|layer| layer.ms).sum());
            format!("{each}{all}The peak is {:.0} GFLOP/s", profile.peak_gflops)
        });
    }
    let speed = studio::bench(choice.model.as_deref(), in_f32)?;
    output.print(&speed, || {
        format!(
            "{}, with {} on {} threads\nnetwork   {:.1} ms\nframe     {:.1} ms\ntraining  {:.1} images a second",
            speed.engine, speed.instruction_set, speed.threads, speed.network_ms, speed.frame_ms, speed.train_images_per_s
        )
    })
}
