import { Hono } from 'hono';
import changeRoutes from '#main/features/change/routes/change';
import classificationRoutes from '#main/features/classification/routes/classification';
import regionRoutes from '#main/features/classification/routes/regions';
import detectionRoutes from '#main/features/detection/routes/detection';
import findingRoutes from '#main/features/findings/routes/findings';
import flightRoutes from '#main/features/flights/routes/flights';
import comparisonRoutes from '#main/features/grading/routes/comparison';
import gradeRoutes from '#main/features/grading/routes/grades';
import formulaRoutes from '#main/features/imagery/routes/formulas';
import sceneToolRoutes from '#main/features/imagery/routes/scene-tools';
import sceneRoutes from '#main/features/imagery/routes/scenes';
import indexRoutes from '#main/features/prediction/routes/indices';
import predictionRoutes from '#main/features/prediction/routes/prediction';
import reportRoutes from '#main/features/reports/routes/reports';
import sensorRoutes from '#main/features/sensor/routes/sensor';
import classRoutes from '#main/features/targets/routes/classes';
import targetRoutes from '#main/features/targets/routes/targets';
import videoRoutes from '#main/features/video/routes/video';
import visibilityRoutes from '#main/features/visibility/routes/visibility';
import type { Engine } from '#main/project/engine';
import chipRoutes from '#main/project/routes/chips';
import fileRoutes from '#main/project/routes/files';
import historyRoutes from '#main/project/routes/history';
import jobRoutes from '#main/project/routes/jobs';
import layerRoutes from '#main/project/routes/layers';
import projectRoutes from '#main/project/routes/project';

/** Every route, in one chain, whose type is the contract between the engine and the screens. */
export function apiRoutes(engine: Engine) {
  return new Hono()
    .route('/chips', chipRoutes(engine))
    .route('/files', fileRoutes())
    .route('/history', historyRoutes(engine))
    .route('/jobs', jobRoutes(engine))
    .route('/layers', layerRoutes(engine))
    .route('/project', projectRoutes(engine))
    .route('/flights', flightRoutes(engine))
    .route('/scenes', sceneRoutes(engine))
    .route('/scene-tools', sceneToolRoutes(engine))
    .route('/formulas', formulaRoutes(engine))
    .route('/targets', targetRoutes(engine))
    .route('/classes', classRoutes(engine))
    .route('/visibility', visibilityRoutes(engine))
    .route('/prediction', predictionRoutes(engine))
    .route('/indices', indexRoutes(engine))
    .route('/detection', detectionRoutes(engine))
    .route('/change', changeRoutes(engine))
    .route('/findings', findingRoutes(engine))
    .route('/grades', gradeRoutes(engine))
    .route('/comparison', comparisonRoutes(engine))
    .route('/reports', reportRoutes(engine))
    .route('/classification', classificationRoutes(engine))
    .route('/regions', regionRoutes(engine))
    .route('/sensor', sensorRoutes(engine))
    .route('/video', videoRoutes(engine));
}

export type Api = ReturnType<typeof apiRoutes>;
