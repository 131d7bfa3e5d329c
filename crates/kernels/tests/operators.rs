//! Every operator against a plain implementation in f64, and its gradients against finite
//! differences of that implementation. The channel counts reach each instruction set and tile.
#![allow(clippy::unwrap_used)]

use candle_core::{Device, Tensor, Var};
use rand::{Rng, SeedableRng, rngs::StdRng};
use tapsight_kernels::{self as kernels, Activation, Axis, Convolution, Filter, NORM_EPSILON, Reduction};

const CHANNELS: [usize; 8] = [1, 3, 12, 8, 24, 16, 48, 96];

#[derive(Clone)]
struct Plain {
    dims: [usize; 4],
    values: Vec<f64>,
}

impl Plain {
    fn new(dims: [usize; 4], mut value: impl FnMut([usize; 4]) -> f64) -> Self {
        let [_, h, w, c] = dims;
        let values =
            (0..dims.iter().product()).map(|i| value([i / (h * w * c), i / (w * c) % h, i / c % w, i % c]));
        Self { dims, values: values.collect() }
    }

    fn random(dims: [usize; 4], rng: &mut StdRng) -> Self {
        Self::new(dims, |_| f64::from(rng.random_range(-1.0f32..1.0)))
    }

    /// Broadcasts along dimensions of size 1.
    fn at(&self, index: [usize; 4]) -> f64 {
        self.values[index.iter().zip(self.dims).fold(0, |offset, (i, size)| offset * size + i % size)]
    }

    /// The values in a window, with their place in it, leaving out those beyond the edge.
    fn window(&self, [n, y, x, c]: [usize; 4], size: usize) -> impl Iterator<Item = (usize, usize, f64)> {
        (0..size * size).filter_map(move |tap| {
            let row = (y + tap / size).checked_sub(size / 2).filter(|&row| row < self.dims[1])?;
            let column = (x + tap % size).checked_sub(size / 2).filter(|&column| column < self.dims[2])?;
            Some((tap / size, tap % size, self.at([n, row, column, c])))
        })
    }

    fn tensor(&self) -> Tensor {
        Tensor::from_vec(self.values.iter().map(|&v| v as f32).collect(), &self.dims, &Device::Cpu).unwrap()
    }
}

fn values(tensor: &Tensor) -> Vec<f32> {
    tensor.flatten_all().unwrap().to_vec1().unwrap()
}

fn check(
    case: &str,
    shapes: &[[usize; 4]],
    ours: impl Fn(&[Tensor]) -> candle_core::Result<Tensor>,
    plain: impl Fn(&[Plain]) -> Plain,
) {
    let rng = &mut StdRng::seed_from_u64(1);
    let inputs: Vec<_> = shapes.iter().map(|&dims| Plain::random(dims, rng)).collect();
    let tensors: Vec<_> =
        inputs.iter().map(|input| Var::from_tensor(&input.tensor()).unwrap().into_inner()).collect();
    let (got, want) = (ours(&tensors).unwrap(), plain(&inputs));
    let close = |got: f32, want: f64| (f64::from(got) - want).abs() < 3e-4 * want.abs().max(1.0);
    assert_eq!(got.dims(), want.dims, "{case} {shapes:?}");
    for (got, &want) in values(&got).into_iter().zip(&want.values) {
        assert!(close(got, want), "{case} {shapes:?}: {got} for {want}");
    }

    let mix = Plain::random(want.dims, rng);
    let gradients = (got * mix.tensor()).unwrap().sum_all().unwrap().backward().unwrap();
    for (which, tensor) in tensors.iter().enumerate() {
        // The slope along a random direction depends on every value of the gradient.
        let direction = Plain::random(shapes[which], rng).values;
        let loss = |step: f64| {
            let mut moved = inputs.clone();
            moved[which].values.iter_mut().zip(&direction).for_each(|(value, along)| *value += step * along);
            plain(&moved).values.iter().zip(&mix.values).map(|(a, b)| a * b).sum::<f64>()
        };
        let want = (loss(1e-8) - loss(-1e-8)) / 2e-8;
        let gradient = values(gradients.get(tensor).unwrap());
        let got: f64 = gradient.iter().zip(&direction).map(|(&a, b)| f64::from(a) * b).sum();
        assert!(close(got as f32, want), "{case} {shapes:?}, gradient {which}: {got} for {want}");
    }
}

fn filtered(convolution: Convolution, input: &Plain, weights: &Plain) -> Plain {
    let ([n, h, w, _], [size, _, inputs, outputs], stride) = (input.dims, weights.dims, convolution.stride);
    Plain::new([n, h.div_ceil(stride), w.div_ceil(stride), outputs], |[n, y, x, output]| {
        let channel = |i: usize| {
            let source = if convolution.filter == Filter::Depthwise { output } else { i };
            let window = input.window([n, y * stride, x * stride, source], size);
            window.map(|(row, column, value)| value * weights.at([row, column, i, output])).sum::<f64>()
        };
        (0..inputs).map(channel).sum()
    })
}

fn activated(activation: Activation, x: f64) -> f64 {
    match activation {
        Activation::Identity => x,
        Activation::Relu => x.max(0.0),
        Activation::Silu => x / (1.0 + (-x).exp()),
        Activation::Sigmoid => 1.0 / (1.0 + (-x).exp()),
    }
}

/// Each kind of filter at each width, on maps with odd and even sides.
fn convolutions() -> Vec<(Convolution, [usize; 4], [usize; 4])> {
    use {Activation::*, Filter::*};
    let kinds =
        [(Dense, 1, 1), (Dense, 3, 1), (Dense, 3, 2), (Dense, 7, 1), (Depthwise, 3, 1), (Depthwise, 3, 2)];
    let mut cases = vec![];
    for (kind, (filter, size, stride)) in kinds.into_iter().enumerate() {
        for (index, outputs) in CHANNELS.into_iter().enumerate() {
            let activation = [Identity, Relu, Silu, Sigmoid][(kind + index) % 4];
            let (height, width) = [(5, 6), (6, 7), (8, 4)][index % 3];
            let inputs = if filter == Depthwise { outputs } else { CHANNELS[(index + 3) % 8] };
            let weights = [size, size, if filter == Depthwise { 1 } else { inputs }, outputs];
            cases.push((Convolution { filter, stride, activation }, [2, height, width, inputs], weights));
        }
    }
    cases
}

#[test]
fn convolution_with_bias() {
    for (convolution, input, weights) in convolutions() {
        let plain = |p: &[Plain]| {
            let filtered = filtered(convolution, &p[0], &p[1]);
            Plain::new(filtered.dims, |i| activated(convolution.activation, filtered.at(i) + p[2].at(i)))
        };
        let shapes = [input, weights, [1, 1, 1, weights[3]]];
        check(&format!("{convolution:?}"), &shapes, |t| convolution.biased(&t[0], &t[1], &t[2]), plain);
    }
}

#[test]
fn convolution_with_batch_norm() {
    for (convolution, input, weights) in convolutions() {
        let channels = weights[3];
        let plain = |p: &[Plain]| {
            let filtered = filtered(convolution, &p[0], &p[1]);
            let average = |c: usize, of: &dyn Fn(f64) -> f64| {
                let sum: f64 = filtered.values[c..].iter().step_by(channels).map(|&x| of(x)).sum();
                sum / (filtered.values.len() / channels) as f64
            };
            let mean: Vec<_> = (0..channels).map(|c| average(c, &|x| x)).collect();
            let variance: Vec<_> = (0..channels).map(|c| average(c, &|x| (x - mean[c]).powi(2))).collect();
            Plain::new(filtered.dims, |i @ [_, _, _, c]| {
                let normal = (filtered.at(i) - mean[c]) / (variance[c] + f64::from(NORM_EPSILON)).sqrt();
                activated(convolution.activation, normal * p[2].at([0, 0, 0, c]) + p[2].at([0, 0, 1, c]))
            })
        };
        let ours = |t: &[Tensor]| Ok(convolution.normalised(&t[0], &t[1], &t[2], None)?.0);
        check(&format!("{convolution:?}"), &[input, weights, [1, 1, 2, channels]], ours, plain);
    }
}

#[test]
fn convolution_with_given_statistics() {
    for (convolution, input, weights) in convolutions() {
        let per_channel = |first: f32| Vec::from_iter((0..weights[3]).map(|c| first + c as f32 / 64.0));
        let given = kernels::Statistics { mean: per_channel(-0.25), variance: per_channel(0.5) };
        let plain = |p: &[Plain]| {
            let filtered = filtered(convolution, &p[0], &p[1]);
            Plain::new(filtered.dims, |i @ [_, _, _, c]| {
                let deviation = f64::from(given.variance[c] + NORM_EPSILON).sqrt();
                let normal = (filtered.at(i) - f64::from(given.mean[c])) / deviation;
                activated(convolution.activation, normal * p[2].at([0, 0, 0, c]) + p[2].at([0, 0, 1, c]))
            })
        };
        let ours = |t: &[Tensor]| Ok(convolution.normalised(&t[0], &t[1], &t[2], Some(given.clone()))?.0);
        check(&format!("{convolution:?}"), &[input, weights, [1, 1, 2, weights[3]]], ours, plain);
    }
}

#[test]
fn pooling_and_joins() {
    for c in CHANNELS {
        let dims = [2, 7, 6, c];
        let pooled =
            |p: &[Plain]| Plain::new(dims, |i| p[0].window(i, 5).map(|tap| tap.2).fold(f64::MIN, f64::max));
        check("max pool", &[dims], |t| kernels::max_pool(&t[0], 5), pooled);
        let sum = |p: &[Plain]| Plain::new(dims, |i| p[0].at(i) + p[1].at(i));
        check("add", &[dims, dims], |t| kernels::add(&t[0], &t[1]), sum);
        let large = |p: &[Plain]| Plain::new([2, 14, 12, c], |[n, y, x, c]| p[0].at([n, y / 2, x / 2, c]));
        check("upsample", &[dims], |t| kernels::upsample(&t[0]), large);
        let joined = |p: &[Plain]| {
            Plain::new([2, 7, 6, c + 16], |[n, y, x, i]| {
                if i < c { p[0].at([n, y, x, i]) } else { p[1].at([n, y, x, i - c]) }
            })
        };
        check("concat", &[dims, [2, 7, 6, 16]], |t| kernels::concat(&t[0], &t[1]), joined);
    }
}

#[test]
fn reductions_and_gates() {
    for c in CHANNELS {
        let dims = [2, 5, 3, c];
        for (axis, small, count) in [(Axis::Pixels, [2, 1, 1, c], 15), (Axis::Channels, [2, 5, 3, 1], c)] {
            for reduction in [Reduction::Mean, Reduction::Max] {
                let plain = |p: &[Plain]| {
                    Plain::new(small, |[n, y, x, c]| {
                        let along = (0..count).map(|i| {
                            p[0].at(if axis == Axis::Pixels { [n, i / 3, i % 3, c] } else { [n, y, x, i] })
                        });
                        match reduction {
                            Reduction::Mean => along.sum::<f64>() / count as f64,
                            Reduction::Max => along.fold(f64::MIN, f64::max),
                        }
                    })
                };
                check("reduce", &[dims], |t| kernels::reduce(&t[0], axis, reduction), plain);
            }
            let plain = |p: &[Plain]| Plain::new(dims, |i| p[0].at(i) * p[1].at(i));
            check("scale", &[dims, small], |t| kernels::scale(&t[0], &t[1], axis), plain);
        }
    }
}

/// The shape of every neck, where candle's own upsampling loses a gradient.
#[test]
fn a_map_that_is_used_twice_gets_both_gradients() {
    let x = Var::ones((1, 2, 2, 16), candle_core::DType::F32, &Device::Cpu).unwrap();
    let paths = [
        kernels::upsample(&x).unwrap().sum_all().unwrap(),
        (x.as_tensor() * 10.0).unwrap().sum_all().unwrap(),
    ];
    for (first, second) in [(0, 1), (1, 0)] {
        let gradients = (&paths[first] + &paths[second]).unwrap().backward().unwrap();
        assert_eq!(values(gradients.get(&x).unwrap()), [14.0; 64]);
    }
}

/// Screens are mostly flat, so ties are the usual case.
#[test]
fn equal_maxima_share_no_gradient() {
    let x = Var::ones((1, 6, 6, 16), candle_core::DType::F32, &Device::Cpu).unwrap();
    let reduced = [Axis::Pixels, Axis::Channels].map(|axis| kernels::reduce(&x, axis, Reduction::Max));
    for output in reduced.into_iter().chain([kernels::max_pool(&x, 5)]).map(Result::unwrap) {
        let gradients = output.sum_all().unwrap().backward().unwrap();
        assert_eq!(values(gradients.get(&x).unwrap()).iter().sum::<f32>(), output.elem_count() as f32);
    }
}

#[test]
fn weights_that_do_not_fit_are_an_error() {
    let zeros = |dims: &[usize]| Tensor::zeros(dims, candle_core::DType::F32, &Device::Cpu).unwrap();
    let convolution = Convolution { filter: Filter::Dense, stride: 1, activation: Activation::Relu };
    assert!(convolution.biased(&zeros(&[1, 4, 4, 8]), &zeros(&[3, 3, 16, 8]), &zeros(&[8])).is_err());
    assert!(convolution.biased(&zeros(&[1, 4, 4, 8]), &zeros(&[3, 3, 8, 8]), &zeros(&[4])).is_err());
}
