//! How a gradient changes a tensor.

use candle_core::{Result, Tensor};
use detector::Role;
use serde::{Deserialize, Serialize};

const WARM_UP_STEPS: f64 = 60.0;
/// The share of the run after which the rate falls, in a line, to zero.
const DECAY_FROM: f64 = 0.3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Recipe {
    /// Muon for the hidden convolutions and AdamW for the rest.
    #[default]
    Quick,
    /// The paper's SGD with momentum.
    Sgd,
}

/// Where a run stands.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    /// Counted from 1.
    pub step: u64,
    /// The share of the budget that is spent.
    pub spent: f64,
    /// Multiplies every learning rate.
    pub scale: f64,
}

impl Moment {
    fn rate(self, peak: f64) -> f64 {
        self.scale
            * peak
            * (self.step as f64 / WARM_UP_STEPS).min(1.0)
            * ((1.0 - self.spent) / (1.0 - DECAY_FROM)).clamp(0.0, 1.0)
    }
}

/// The optimiser's state for one tensor: running means of the gradient and of its square.
pub(crate) type Memory = [Tensor; 2];

impl Recipe {
    /// The tensor's next value.
    pub(crate) fn update(
        self,
        role: Role,
        value: &Tensor,
        gradient: &Tensor,
        memory: &mut Memory,
        now: Moment,
    ) -> Result<Tensor> {
        match (self, role) {
            (Self::Quick, Role::Hidden) => muon(value, gradient, &mut memory[0], now.rate(0.012), 0.05),
            (Self::Quick, _) => adam(value, gradient, memory, now.rate(0.003), now.step),
            (Self::Sgd, _) => {
                let decay = if role == Role::Affine { 0.0 } else { 0.0005 };
                let direction = nesterov(&(gradient + (value * decay)?)?, &mut memory[0], 0.937)?;
                value - (direction * now.rate(0.01))?
            }
        }
    }
}

fn nesterov(gradient: &Tensor, velocity: &mut Tensor, momentum: f64) -> Result<Tensor> {
    *velocity = ((&*velocity * momentum)? + gradient)?;
    (&*velocity * momentum)? + gradient
}

/// Steps equally far along every singular direction of the momentum (Jordan et al., 2024).
pub(crate) fn muon(
    value: &Tensor,
    gradient: &Tensor,
    velocity: &mut Tensor,
    rate: f64,
    decay: f64,
) -> Result<Tensor> {
    let direction = nesterov(gradient, velocity, 0.95)?.flatten_to(2)?;
    let (inputs, outputs) = direction.dims2()?;
    let gain = (outputs as f64 / inputs as f64).max(1.0).sqrt();
    (value * (1.0 - rate * decay))? - (orthogonalise(&direction)?.reshape(value.shape())? * (rate * gain))?
}

/// Five Newton-Schulz steps, which bring every singular value near 1.
fn orthogonalise(matrix: &Tensor) -> Result<Tensor> {
    const QUINTIC: [f64; 3] = [3.4445, -4.775, 2.0315];
    let tall = matrix.dim(0)? > matrix.dim(1)?;
    let norm = f64::from(matrix.sqr()?.sum_all()?.to_scalar::<f32>()?).sqrt();
    let mut x = (matrix / (norm + 1e-7))?;
    for _ in 0..5 {
        // The Gram matrix of the shorter side is the cheaper one.
        let gram = if tall { x.t()?.matmul(&x) } else { x.matmul(&x.t()?) }?;
        let mix = ((&gram * QUINTIC[1])? + (gram.matmul(&gram)? * QUINTIC[2])?)?;
        x = ((&x * QUINTIC[0])? + if tall { x.matmul(&mix) } else { mix.matmul(&x) }?)?;
    }
    Ok(x)
}

pub(crate) fn adam(
    value: &Tensor,
    gradient: &Tensor,
    [mean, square]: &mut Memory,
    rate: f64,
    step: u64,
) -> Result<Tensor> {
    const BETAS: [f64; 2] = [0.9, 0.99];
    *mean = blend(mean, gradient, BETAS[0])?;
    *square = blend(square, &gradient.sqr()?, BETAS[1])?;
    let [mean_mass, square_mass] = BETAS.map(|beta| 1.0 - beta.powf(step as f64));
    let deviation = ((&*square / square_mass)?.sqrt()? + 1e-8)?;
    value - ((&*mean * (rate / mean_mass))? / deviation)?
}

/// One step of a running mean that keeps the share `kept` of its past.
pub(crate) fn blend(past: &Tensor, present: &Tensor, kept: f64) -> Result<Tensor> {
    (past * kept)? + (present * (1.0 - kept))?
}

#[cfg(test)]
mod tests {
    use super::*;
    use candle_core::Device;

    #[test]
    fn orthogonalising_evens_out_singular_values() {
        let tall = Tensor::new(&[[5f32, 0.0], [0.0, 0.1], [0.0, 0.0]], &Device::Cpu).unwrap();
        for matrix in [tall.t().unwrap(), tall] {
            let rows = orthogonalise(&matrix).unwrap().to_vec2::<f32>().unwrap();
            assert!([rows[0][0], rows[1][1]].iter().all(|value| (0.65..1.25).contains(value)), "{rows:?}");
        }
    }

    #[test]
    fn the_rate_warms_up_holds_and_falls_to_zero() {
        for (step, spent, rate) in [(30, 0.0, 0.5), (100, 0.3, 1.0), (100, 0.65, 0.5), (100, 1.0, 0.0)] {
            assert!((Moment { step, spent, scale: 1.0 }.rate(1.0) - rate).abs() < 1e-9);
        }
    }
}
