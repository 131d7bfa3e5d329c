//! Every operator against a plain implementation in f64, and its gradients against finite
//! differences of that implementation. The channel counts reach each instruction set and tile.
#![allow(clippy::unwrap_used)]

use std::sync::Arc;

use candle_core::{DType, Device, Result, Tensor, Var};
use rand::{Rng, SeedableRng, rngs::StdRng};
use tapsight_kernels::{
    Activation, Axis, Convolution, Filter, Map, NORM_EPSILON, Operator, Precision, Reduction,
};

const CHANNELS: [usize; 10] = [1, 3, 12, 8, 24, 16, 48, 96, 32, 64];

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

/// An operator's output, and the gradient of each input from that of the output.
type Backward = Box<dyn FnOnce(&Tensor) -> Result<Vec<Tensor>>>;
type Run = Result<(Tensor, Backward)>;

fn check(
    case: &str,
    shapes: &[[usize; 4]],
    ours: impl Fn(&[Tensor]) -> Run,
    plain: impl Fn(&[Plain]) -> Plain,
) {
    let rng = &mut StdRng::seed_from_u64(1);
    let inputs: Vec<_> = shapes.iter().map(|&dims| Plain::random(dims, rng)).collect();
    let ((got, backward), want) =
        (ours(&Vec::from_iter(inputs.iter().map(Plain::tensor))).unwrap(), plain(&inputs));
    let close = |got: f32, want: f64| (f64::from(got) - want).abs() < 3e-4 * want.abs().max(1.0);
    assert_eq!(got.dims(), want.dims, "{case} {shapes:?}");
    for (got, &want) in values(&got).into_iter().zip(&want.values) {
        assert!(close(got, want), "{case} {shapes:?}: {got} for {want}");
    }

    let mix = Plain::random(want.dims, rng);
    let gradients = backward(&mix.tensor()).unwrap();
    assert_eq!(gradients.len(), shapes.len());
    for (which, gradient) in gradients.iter().enumerate() {
        // The slope along a random direction depends on every value of the gradient.
        let direction = Plain::random(shapes[which], rng).values;
        let loss = |step: f64| {
            let mut moved = inputs.clone();
            moved[which].values.iter_mut().zip(&direction).for_each(|(value, along)| *value += step * along);
            plain(&moved).values.iter().zip(&mix.values).map(|(a, b)| a * b).sum::<f64>()
        };
        let want = (loss(1e-8) - loss(-1e-8)) / 2e-8;
        let got: f64 = values(gradient).iter().zip(&direction).map(|(&a, b)| f64::from(a) * b).sum();
        assert!(close(got as f32, want), "{case} {shapes:?}, gradient {which}: {got} for {want}");
    }
}

/// A GPU, where the tests are built for one.
fn candles_device() -> Device {
    if cfg!(feature = "metal") { Device::new_metal(0) } else { Device::cuda_if_available(0) }.unwrap()
}

fn by_candle(inputs: &[Tensor], forward: impl Fn(&[Tensor]) -> Result<Tensor>) -> Run {
    let device = candles_device();
    let variable = |input: &Tensor| Ok(Var::from_tensor(&input.to_device(&device)?)?.into_inner());
    let inputs = inputs.iter().map(variable).collect::<Result<Vec<_>>>()?;
    let output = forward(&inputs)?;
    let backward = {
        let output = output.clone();
        move |mix: &Tensor| {
            let store = (output * mix.to_device(&device)?)?.sum_all()?.backward()?;
            Ok(inputs.iter().map(|input| store.get(input).unwrap().clone()).collect())
        }
    };
    Ok((output, Box::new(backward)))
}

fn by_operator(inputs: &[Tensor], operator: Operator) -> Run {
    let inputs = inputs.iter().map(Map::new).collect::<Result<Vec<_>>>()?;
    let output = operator.forward(&inputs)?;
    let tensor = output.tensor()?;
    let backward = move |mix: &Tensor| {
        operator.backward(&inputs, &output, &Map::new(mix)?)?.iter().map(Map::tensor).collect()
    };
    Ok((tensor, Box::new(backward)))
}

fn by_trace(
    inputs: &[Tensor],
    convolution: Convolution,
    given: Option<&Tensor>,
    precision: Precision,
) -> Run {
    let trace =
        convolution.trace(&Map::new(&inputs[0])?, &inputs[1], &inputs[2].flatten_to(2)?, given, precision)?;
    let output = trace.output()?.tensor()?;
    let backward = move |mix: &Tensor| {
        let gradients = trace.backward(&Map::new(mix)?, true)?;
        Ok(vec![gradients.input.unwrap().tensor()?, gradients.weights, gradients.affine])
    };
    Ok((output, Box::new(backward)))
}

fn check_operator(operator: Operator, shapes: &[[usize; 4]], plain: impl Fn(&[Plain]) -> Plain) {
    check(&format!("{operator:?}"), shapes, |t| by_operator(t, operator), &plain);
    check(&format!("portable {operator:?}"), shapes, |t| by_candle(t, |t| operator.portable(t)), &plain);
}

fn check_normalised(
    (convolution, input, weights): (Convolution, [usize; 4], [usize; 4]),
    given: Option<&Tensor>,
    plain: impl Fn(&[Plain]) -> Plain,
) {
    let shapes = [input, weights, [1, 1, 2, weights[3]]];
    check(&format!("{convolution:?}"), &shapes, |t| by_trace(t, convolution, given, Precision::F32), &plain);
    let portable = |t: &[Tensor]| {
        let given = given.map(|given| given.to_device(t[0].device())).transpose()?;
        Ok(convolution.portable_normalised(&t[0], &t[1], &t[2].flatten_to(2)?, given.as_ref())?.0)
    };
    check(&format!("portable {convolution:?}"), &shapes, |t| by_candle(t, portable), &plain);
}

fn assert_close(got: &Tensor, want: &Tensor, tolerance: f32, case: &str) {
    assert_eq!(got.dims(), want.dims(), "{case}");
    for (got, want) in values(got).into_iter().zip(values(want)) {
        assert!((got - want).abs() <= tolerance * want.abs().max(1.0), "{case}: {got} for {want}");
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
        Activation::Gelu => 0.5 * x * (1.0 + candle_core::cpu::erf::erf_f64(x / std::f64::consts::SQRT_2)),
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
            let inputs = if filter == Depthwise { outputs } else { CHANNELS[(index + 3) % CHANNELS.len()] };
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
        let portable = |t: &[Tensor]| convolution.portable_biased(&t[0], &t[1], &t[2]);
        check(&format!("portable {convolution:?}"), &shapes, |t| by_candle(t, portable), plain);

        let rng = &mut StdRng::seed_from_u64(1);
        let inputs = shapes.map(|dims| Plain::random(dims, rng));
        let prepared = convolution.prepare(
            &inputs[1].tensor(),
            &inputs[2].tensor().flatten_all().unwrap(),
            Precision::F32,
        );
        let output = Arc::new(prepared.unwrap()).apply(&Map::new(&inputs[0].tensor()).unwrap()).unwrap();
        assert_close(
            &output.tensor().unwrap(),
            &plain(&inputs).tensor(),
            3e-4,
            &format!("{convolution:?} {shapes:?}"),
        );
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
        check_normalised((convolution, input, weights), None, plain);
    }
}

#[test]
fn convolution_with_given_statistics() {
    for (convolution, input, weights) in convolutions() {
        let per_channel = |first: f32| Vec::from_iter((0..weights[3]).map(|c| first + c as f32 / 64.0));
        let (mean, variance) = (per_channel(-0.25), per_channel(0.5));
        let plain = |p: &[Plain]| {
            let filtered = filtered(convolution, &p[0], &p[1]);
            Plain::new(filtered.dims, |i @ [_, _, _, c]| {
                let deviation = f64::from(variance[c] + NORM_EPSILON).sqrt();
                let normal = (filtered.at(i) - f64::from(mean[c])) / deviation;
                activated(convolution.activation, normal * p[2].at([0, 0, 0, c]) + p[2].at([0, 0, 1, c]))
            })
        };
        let given = Tensor::new(vec![&mean[..], &variance], &Device::Cpu).unwrap();
        check_normalised((convolution, input, weights), Some(&given), plain);
    }
}

#[test]
fn pooling_and_joins() {
    for c in CHANNELS {
        let dims = [2, 7, 6, c];
        let pooled =
            |p: &[Plain]| Plain::new(dims, |i| p[0].window(i, 5).map(|tap| tap.2).fold(f64::MIN, f64::max));
        check_operator(Operator::MaxPool(5), &[dims], pooled);
        let sum = |p: &[Plain]| Plain::new(dims, |i| p[0].at(i) + p[1].at(i));
        check_operator(Operator::Add, &[dims, dims], sum);
        let large = |p: &[Plain]| Plain::new([2, 14, 12, c], |[n, y, x, c]| p[0].at([n, y / 2, x / 2, c]));
        check_operator(Operator::Upsample, &[dims], large);
        let joined = |p: &[Plain]| {
            Plain::new([2, 7, 6, c + 16], |[n, y, x, i]| {
                if i < c { p[0].at([n, y, x, i]) } else { p[1].at([n, y, x, i - c]) }
            })
        };
        check_operator(Operator::Concat, &[dims, [2, 7, 6, 16]], joined);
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
                check_operator(Operator::Reduce(axis, reduction), &[dims], plain);
            }
            let plain = |p: &[Plain]| Plain::new(dims, |i| p[0].at(i) * p[1].at(i));
            check_operator(Operator::Scale(axis), &[dims, small], plain);
        }
    }
}

/// The shape of every neck, where candle's own upsampling loses a gradient.
#[test]
fn a_map_that_is_used_twice_gets_both_gradients() {
    let x = Var::ones((1, 2, 2, 16), DType::F32, &candles_device()).unwrap().into_inner();
    let large = Operator::Upsample.portable(std::slice::from_ref(&x)).unwrap();
    let paths = [large, (&x * 10.0).unwrap()].map(|path| path.sum_all().unwrap());
    for (first, second) in [(0, 1), (1, 0)] {
        let gradients = (&paths[first] + &paths[second]).unwrap().backward().unwrap();
        assert_eq!(values(gradients.get(&x).unwrap()), [14.0; 64]);
    }
}

/// Screens are mostly flat, so ties are the usual case.
#[test]
fn equal_maxima_get_one_gradient_between_them() {
    let x = [Tensor::ones((1, 6, 6, 16), DType::F32, &Device::Cpu).unwrap()];
    let [across, along] = [Axis::Pixels, Axis::Channels].map(|axis| Operator::Reduce(axis, Reduction::Max));
    for operator in [across, along, Operator::MaxPool(5)] {
        for run in [by_operator(&x, operator), by_candle(&x, |x| operator.portable(x))] {
            let (output, backward) = run.unwrap();
            let gradients =
                backward(&Tensor::ones(output.shape(), DType::F32, &Device::Cpu).unwrap()).unwrap();
            let share = values(&gradients[0]).iter().sum::<f32>() / output.elem_count() as f32;
            assert!((share - 1.0).abs() < 1e-4, "{operator:?}: {share}");
        }
    }
}

/// Small whole numbers lose nothing in bf16, so any value that is paired wrongly shows.
#[test]
fn bf16_is_exact_on_what_it_can_hold() {
    let rng = &mut StdRng::seed_from_u64(2);
    let mut whole = |dims| Plain::new(dims, |_| f64::from(rng.random_range(-4..=4))).tensor();
    for (size, stride) in [(1, 1), (3, 1), (3, 2)] {
        for (inputs, outputs, height, width) in
            [(16, 16, 5, 7), (32, 48, 9, 100), (48, 32, 6, 4), (64, 128, 7, 3)]
        {
            let convolution = Convolution { filter: Filter::Dense, stride, activation: Activation::Identity };
            let rows = |first: f32, second: f32| {
                Tensor::new(vec![vec![first; outputs], vec![second; outputs]], &Device::Cpu).unwrap()
            };
            let (affine, given) =
                (rows(1.0, 0.0).reshape((1, 1, 2, ())).unwrap(), rows(0.0, 1.0 - NORM_EPSILON));
            let tensors = [whole([2, height, width, inputs]), whole([size, size, inputs, outputs]), affine];
            let mix = whole([2, height.div_ceil(stride), width.div_ceil(stride), outputs]);
            let [got, want] = [Precision::Bf16, Precision::F32].map(|precision| {
                let (output, backward) = by_trace(&tensors, convolution, Some(&given), precision).unwrap();
                [vec![output], backward(&mix).unwrap()].concat()
            });
            got.iter()
                .zip(&want)
                .for_each(|(got, want)| assert_close(got, want, 0.0, &format!("{convolution:?}")));
        }
    }
}

#[test]
fn bf16_rounds_to_the_nearest() {
    let convolution = Convolution { filter: Filter::Dense, stride: 1, activation: Activation::Identity };
    let same = Tensor::eye(16, DType::F32, &Device::Cpu).unwrap().reshape((1, 1, 16, 16)).unwrap();
    let prepared =
        convolution.prepare(&same, &Tensor::new(&[0f32; 16], &Device::Cpu).unwrap(), Precision::Bf16);
    let input = Plain::random([1, 4, 4, 16], &mut StdRng::seed_from_u64(3)).tensor();
    let output = Arc::new(prepared.unwrap()).apply(&Map::new(&input).unwrap()).unwrap().tensor().unwrap();
    assert_eq!(values(&output), values(&input.to_dtype(DType::BF16).unwrap().to_dtype(DType::F32).unwrap()));
}

/// With a largest weight of 64 and values from -127 to 127 in every band, each scale is 1.
#[test]
fn int8_is_exact_on_what_it_can_hold_and_close_on_the_rest() {
    let rng = &mut StdRng::seed_from_u64(5);
    for (size, stride) in [(1, 1), (2, 1), (3, 1), (3, 2)] {
        for (inputs, outputs, height, width) in [(16, 16, 5, 7), (32, 48, 9, 100), (64, 128, 7, 3)] {
            let (map, taps) = ([2, height, width, inputs], [size, size, inputs, outputs]);
            let whole = [
                Plain::new(map, |[.., channel]| match channel {
                    0 => -127.0,
                    1..4 => 127.0,
                    _ => f64::from(rng.random_range(-127..=127)),
                }),
                Plain::new(
                    taps,
                    |[_, _, input, _]| if input < 4 { 64.0 } else { f64::from(rng.random_range(-64..=64)) },
                ),
            ];
            let fractions = [Plain::random(map, rng), Plain::random(taps, rng)];
            for ([input, weights], tolerance) in [(whole, 0.0), (fractions, 0.02)] {
                let convolution = Convolution { filter: Filter::Dense, stride, activation: Activation::Relu };
                let [got, want] = [Precision::Int8, Precision::F32].map(|precision| {
                    let bias = Tensor::full(2f32, outputs, &Device::Cpu).unwrap();
                    let layer = Arc::new(convolution.prepare(&weights.tensor(), &bias, precision).unwrap());
                    values(&layer.apply(&Map::new(&input.tensor()).unwrap()).unwrap().tensor().unwrap())
                });
                let largest = want.iter().fold(0.0, |most, value| value.abs().max(most));
                let worst = got.iter().zip(&want).fold(0.0, |most, (a, b)| (a - b).abs().max(most));
                assert!(largest > 0.0 && worst <= tolerance * largest, "{taps:?}: {worst} of {largest}");
            }
        }
    }
}

#[test]
fn int8_reads_a_joined_map_as_it_reads_the_same_values_in_one_piece() {
    let rng = &mut StdRng::seed_from_u64(6);
    let mut random = |dims| Map::new(&Plain::random(dims, rng).tensor()).unwrap();
    let apply = |operator: Operator, inputs: &[Map]| operator.forward(inputs).unwrap();
    let enlarged = apply(Operator::Upsample, &[random([2, 7, 50, 32])]);
    let [eight, sixteen, forty, all] = [8, 16, 40, 48].map(|channels| random([2, 14, 100, channels]));
    let joined = [
        apply(Operator::Concat, &[enlarged.clone(), sixteen.clone()]),
        apply(Operator::Concat, &[sixteen, enlarged]),
        apply(Operator::Concat, &[eight, forty]),
    ];
    let summed = apply(Operator::Add, &[joined[0].clone(), all]);
    for (size, stride) in [(1, 1), (3, 1), (3, 2)] {
        let convolution = Convolution { filter: Filter::Dense, stride, activation: Activation::Silu };
        let weights = Plain::random([size, size, 48, 16], rng).tensor();
        let bias = Tensor::full(0.5f32, 16, &Device::Cpu).unwrap();
        let layer = Arc::new(convolution.prepare(&weights, &bias, Precision::Int8).unwrap());
        let output = |map: &Map| values(&layer.apply(map).unwrap().tensor().unwrap());
        for (case, map) in joined.iter().chain([&summed]).enumerate() {
            assert!(output(map) == output(&Map::new(&map.tensor().unwrap()).unwrap()), "{case}, size {size}");
        }
    }
}

#[test]
fn gelu_and_its_gradient_are_those_of_the_error_function() {
    let convolution = Convolution { filter: Filter::Dense, stride: 1, activation: Activation::Gelu };
    let input =
        Plain::new([1, 1, 40, 16], |[_, _, x, channel]| (16 * x + channel) as f64 / 20.0 - 16.0).tensor();
    let rows = |first: f32, second: f32| Tensor::new(&[[first; 16], [second; 16]], &Device::Cpu).unwrap();
    let same = Tensor::eye(16, DType::F32, &Device::Cpu).unwrap().reshape((1, 1, 16, 16)).unwrap();
    let tensors = [input.clone(), same, rows(1.0, 0.0).reshape((1, 1, 2, ())).unwrap()];
    let (output, backward) =
        by_trace(&tensors, convolution, Some(&rows(0.0, 1.0 - NORM_EPSILON)), Precision::F32).unwrap();
    let slopes = values(&backward(&input.ones_like().unwrap()).unwrap()[0]);
    for ((x, got), slope) in values(&input).into_iter().zip(values(&output)).zip(slopes) {
        let gelu = |by: f64| activated(Activation::Gelu, f64::from(x) + by);
        assert!((f64::from(got) - gelu(0.0)).abs() < 4e-5, "at {x}: {got}");
        assert!((f64::from(slope) - (gelu(1e-4) - gelu(-1e-4)) / 2e-4).abs() < 3e-4, "at {x}: {slope}");
    }
}

/// On a map of many bands, with every kind of join between the layers.
#[test]
fn deferred_layers_give_what_stored_ones_do() {
    let rng = &mut StdRng::seed_from_u64(4);
    let input = Map::new(&Plain::random([2, 22, 70, 16], rng).tensor()).unwrap();
    let mut layer = |filter, stride, dims: [usize; 4]| {
        let (weights, bias) =
            (Plain::random(dims, rng).tensor(), Plain::random([1, 1, 1, dims[3]], rng).tensor());
        let convolution = Convolution { filter, stride, activation: Activation::Silu };
        Arc::new(convolution.prepare(&weights, &bias.flatten_all().unwrap(), Precision::F32).unwrap())
    };
    let layers = [
        layer(Filter::Dense, 2, [3, 3, 16, 8]),
        layer(Filter::Depthwise, 1, [3, 3, 1, 24]),
        layer(Filter::Dense, 2, [3, 3, 24, 32]),
    ];
    let [deferred, stored] = [true, false].map(|defers| {
        let run = |index: usize, x: &Map| match defers {
            true => layers[index].defer(x),
            false => layers[index].apply(&Map::new(&x.tensor()?)?),
        };
        let joined =
            Operator::Concat.forward(&[Operator::Upsample.forward(&[run(0, &input)?])?, input.clone()])?;
        run(2, &joined.add(&run(1, &joined)?)?)?.tensor()
    });
    assert_close(&deferred.unwrap(), &stored.unwrap(), 0.0, "deferred");
}

#[test]
fn weights_that_do_not_fit_are_an_error() {
    let zeros = |dims: &[usize]| Tensor::zeros(dims, DType::F32, &Device::Cpu).unwrap();
    let convolution = Convolution { filter: Filter::Dense, stride: 1, activation: Activation::Relu };
    let prepare =
        |weights, bias| convolution.prepare(&zeros(weights), &zeros(bias), Precision::F32).map(Arc::new);
    assert!(prepare(&[3, 3, 16, 8], &[8]).unwrap().apply(&Map::new(&zeros(&[1, 4, 4, 8])).unwrap()).is_err());
    assert!(prepare(&[3, 3, 8, 8], &[4]).is_err());
}
